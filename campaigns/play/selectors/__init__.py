"""What a viewer may know of characters and the table."""
