"""Rules that several actions share."""
