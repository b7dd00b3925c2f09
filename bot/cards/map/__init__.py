"""A map as a picture, and as text for the terminal and for screen readers."""
