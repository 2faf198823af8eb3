"""What changes the journal."""
