"""What a viewer may know of the log and the table."""
