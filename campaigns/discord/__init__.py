"""Mirroring a campaign's public log to a Discord channel."""
