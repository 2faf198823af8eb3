"""Keeping what was played: campaign archives, exports, server backups, and deletion."""
