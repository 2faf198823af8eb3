"""What a viewer may know of accounts and seats."""
