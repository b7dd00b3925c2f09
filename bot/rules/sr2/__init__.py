"""Shadowrun 2: target numbers, hit locations and vehicle chases."""
