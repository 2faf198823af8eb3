"""The registry through which other apps' texts take part in the journal's links."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.journal.links import Link
from campaigns.registry import Registry


@dataclass(frozen=True)
class LinkingText:
    """A model that only referees read, with `campaign`, `name`, `text`, `links` and `removed`."""

    model: type[Any]
    # As a reader would say it, which is also the name of its route.
    label: str
    links_in: Callable[[str], Iterable[Link]]


LINKING_TEXTS: Registry[LinkingText] = Registry()
