"""What changes treasure."""
