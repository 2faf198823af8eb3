"""The pages of characters and the table."""
