"""Bringing items, rituals, monsters and tables into a campaign, and taking them out again."""
