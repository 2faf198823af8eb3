"""Importing and exporting items, rituals, monsters and random tables."""
