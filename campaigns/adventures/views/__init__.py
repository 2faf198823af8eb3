"""The views of adventures and maps."""
