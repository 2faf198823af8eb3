"""Keeping what was played: backups of the server, archives of a campaign, and deletion."""
