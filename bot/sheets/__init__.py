"""Readers for Chummer files, pasted stat blocks and our own exports."""
