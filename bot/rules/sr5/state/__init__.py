"""Frozen types: what a fight stores."""
