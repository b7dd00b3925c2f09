"""Casting spells, and defending against them."""
