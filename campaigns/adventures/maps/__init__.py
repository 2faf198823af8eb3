"""The shapes and the pictures of maps."""
