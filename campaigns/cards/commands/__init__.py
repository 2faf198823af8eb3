"""What changes cards."""
