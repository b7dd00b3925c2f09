"""The order in which actions take effect and turns pass."""
