"""Unseen NPCs. They are stored apart from the fight, so that nothing made from it can give them away."""
