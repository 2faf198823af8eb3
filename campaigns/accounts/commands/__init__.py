"""What changes accounts and seats."""
