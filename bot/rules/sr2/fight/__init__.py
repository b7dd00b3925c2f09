"""A Shadowrun 2 fight."""
