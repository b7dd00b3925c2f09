"""The one door into the rules."""
