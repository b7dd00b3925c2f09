"""An attack, from its declaration to its last effect."""
