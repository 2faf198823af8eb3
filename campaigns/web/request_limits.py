"""Limits on requests: the size of a route's body, and the rate at which an account may post."""

from dataclasses import dataclass
from threading import Lock
from time import monotonic

from campaigns.registry import Registry
from campaigns.web.http import TooManyRequests

MEGABYTE = 1_000_000
# Room for 10 MB in Base64 or with escapes. The view refuses more than 10 MB of content itself.
WITH_A_FILE = 16 * MEGABYTE

# The rate limit, which each process counts by itself.
BURST = 1000
PER_SECOND = 20
_MAX_REMEMBERED = 10_000
_lock = Lock()
# When each account's allowance will be full again.
_refilled_at: dict[str, float] = {}


@dataclass(frozen=True)
class BodyLimit:
    max_bytes: int
    # What the sender of a larger one is told.
    sentence: str
    # By name. The limit holds for their POST requests.
    routes: tuple[str, ...] = ()


BODY_LIMITS: Registry[BodyLimit] = Registry()


class TooFast(TooManyRequests):
    def __init__(self) -> None:
        super().__init__(
            f"That is more than {PER_SECOND} commands a second. Wait a moment, then try again."
        )


def check_rate_limit(account: str) -> None:
    now = monotonic()
    with _lock:
        full_at = max(now, _refilled_at.get(account, now)) + 1 / PER_SECOND
        if full_at - now > BURST / PER_SECOND:
            raise TooFast
        if len(_refilled_at) >= _MAX_REMEMBERED and account not in _refilled_at:
            for rested in [key for key, at in _refilled_at.items() if at <= now]:
                del _refilled_at[rested]
        _refilled_at[account] = full_at
