"""What changes characters and the table."""
