"""The runner that moves an exchange through its stages, and amendments."""
