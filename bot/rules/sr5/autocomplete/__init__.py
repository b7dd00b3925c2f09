"""The legal values of an option."""
