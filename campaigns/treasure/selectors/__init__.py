"""What a viewer may know of treasure."""
