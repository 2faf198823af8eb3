"""Telling every process that an account has signed out."""

from campaigns.engine.db.notifications import notify

SIGNED_OUT = "out:"


def close_streams_of(account: str) -> None:
    """End an account's streams in every process. Devices still signed in connect again."""
    notify(f"{SIGNED_OUT}{account}")
