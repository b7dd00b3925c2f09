"""Exact chances, taken from the rule code that plays the real thing."""
