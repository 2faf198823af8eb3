"""The commands of adventures and maps."""
