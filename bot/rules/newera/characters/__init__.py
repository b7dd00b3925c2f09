"""Stat lines of combatants and weapons."""
