"""What attacks, acts and reactions do."""
