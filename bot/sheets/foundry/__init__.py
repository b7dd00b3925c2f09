"""Foundry VTT: the actor export of its shadowrun5e system."""
