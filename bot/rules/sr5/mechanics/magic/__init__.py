"""The rules that spells, spirits, adepts and critters share. Sprites and complex forms borrow some."""
