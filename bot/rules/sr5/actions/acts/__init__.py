"""/act: every action that is not an attack."""
