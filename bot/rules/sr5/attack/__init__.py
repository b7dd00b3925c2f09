"""An attack, from choosing the weapon to the last of its effects."""
