"""What is checked, paid for and rolled when an attack is declared."""
