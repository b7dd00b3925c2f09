"""The types of the rows in data/*.toml, and the loaded tables."""
