"""Attacks on a place: blasts, launchers and suppression."""
