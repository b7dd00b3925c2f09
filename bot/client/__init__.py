"""Host 1: the discord.py client."""
