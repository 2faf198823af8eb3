"""Telling every process that an account has signed out."""

from campaigns.engine.db.notifications import announce

SIGNED_OUT = "out:"


def hang_up_on(account: str) -> None:
    """End an account's streams in every process. Devices still signed in connect again."""
    announce(f"{SIGNED_OUT}{account}")
