"""The rulesets: pure functions over frozen data, with their tables in data/*.toml."""
