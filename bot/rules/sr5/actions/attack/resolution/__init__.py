"""What happens to each target: defense, hit and effects."""
