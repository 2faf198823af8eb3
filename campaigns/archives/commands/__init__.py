"""Importing, deleting, restoring and erasing."""
