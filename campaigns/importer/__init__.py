"""Importing items, rituals, monsters and random tables from a file or another campaign.

It also exports them as CSV. Start at `commands.py`; the parsers are in `sheets/imports/`.
"""
