"""The commands that change cards."""
