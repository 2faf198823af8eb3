"""What a viewer may export or restore."""
