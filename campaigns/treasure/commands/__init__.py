"""The commands that change treasure."""
