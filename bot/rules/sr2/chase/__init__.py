"""A vehicle chase, which runs alone or beside any fight."""
