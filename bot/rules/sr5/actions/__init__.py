"""What an exchange plays."""
