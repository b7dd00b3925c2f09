"""Shadowrun, Fifth Edition."""
