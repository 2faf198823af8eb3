"""What a viewer may know of the library."""
