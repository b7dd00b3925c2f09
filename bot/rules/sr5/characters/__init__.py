"""Stat lines, templates and saved sheets."""
