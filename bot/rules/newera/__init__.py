"""NewEra, a d20 game."""
