"""Reports drawn as cards: plain data that either host can show."""
