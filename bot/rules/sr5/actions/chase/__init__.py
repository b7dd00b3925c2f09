"""What drivers do in a chase."""
