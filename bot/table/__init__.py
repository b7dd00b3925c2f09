"""Lock, check permission, resolve, commit: the one path that every command takes."""
