"""Squares, walls, sight and paths. Every ruleset shares them, and they know no rule."""
