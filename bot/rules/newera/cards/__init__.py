"""Reports and their buttons. Nothing here changes the fight."""
