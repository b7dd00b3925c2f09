"""Host 2: the terminal table, which takes the same slash commands with no token."""
