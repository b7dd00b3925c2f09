"""The working copy of a step, and the pool roller."""
