"""Setting a fight up by tapping: the opening card, and the panels and forms behind it."""
