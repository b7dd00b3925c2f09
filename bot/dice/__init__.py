"""Where faces come from, and the notation that asks for them."""
