"""/matrix: one plan, one roll, and a contest with each target."""
