"""What a viewer may know of cards."""
