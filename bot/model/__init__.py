"""What every ruleset shares: names, owners, requests, prompts and the record of a step."""
