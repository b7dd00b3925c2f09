"""The working copy of a step."""
