"""/map, and the map as cards show it. It is the same in every game."""
