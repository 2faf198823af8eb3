"""The registry through which other apps put notices on the home page."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.models import Account
from campaigns.registry import Registry


@dataclass(frozen=True)
class Notice:
    # Small print at the foot of the page, and a warning at its top. Either may be empty.
    hint: str
    warning: str


HOME_NOTICES: Registry[Callable[[Account], Notice | None]] = Registry()
