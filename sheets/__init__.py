"""What a character is and holds."""
