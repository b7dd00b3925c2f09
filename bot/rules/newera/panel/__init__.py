"""The private panels behind Actions… and Other…."""
