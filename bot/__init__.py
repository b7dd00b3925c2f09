"""Nethits: a Discord dice and combat bot."""
