"""What a viewer may know of the log and of their characters."""
