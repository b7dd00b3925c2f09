"""One slash command or family of buttons a file."""
