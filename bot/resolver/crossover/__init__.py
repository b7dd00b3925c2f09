"""Rules that cross from one ruleset into another, and so may name both."""
