"""What changes archives and deleted things."""
