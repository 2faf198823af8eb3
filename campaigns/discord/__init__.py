"""Mirroring a campaign's public log to a Discord channel.

Start at `outbox.py`, which queues each entry as it is written. `sender.py` posts them.
"""
