"""SQLite storage. It keeps bytes and knows no ruleset."""
