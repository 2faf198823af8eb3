"""How fast one person may send things. Each process counts by itself."""

from threading import Lock
from time import monotonic

from campaigns.web.http import TooManyRequests

BURST = 1000
EACH_SECOND = 20
_MOST_REMEMBERED = 10_000

_lock = Lock()
# When each account's allowance will be whole again.
_whole_at: dict[str, float] = {}


class TooFast(TooManyRequests):
    def __init__(self) -> None:
        super().__init__(
            f"That is more than {EACH_SECOND} commands a second. Wait a moment, then try again."
        )


def keep_pace(account: str) -> None:
    now = monotonic()
    with _lock:
        whole_at = max(now, _whole_at.get(account, now)) + 1 / EACH_SECOND
        if whole_at - now > BURST / EACH_SECOND:
            raise TooFast
        if len(_whole_at) >= _MOST_REMEMBERED and account not in _whole_at:
            for rested in [key for key, at in _whole_at.items() if at <= now]:
                del _whole_at[rested]
        _whole_at[account] = whole_at
