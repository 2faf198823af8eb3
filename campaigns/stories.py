"""The typed loaders for what an entry stores as JSON."""

from pydantic import TypeAdapter

from rules.dice.source import Throw
from rules.story import Beat

BEATS = TypeAdapter(tuple[Beat, ...])
THROWS = TypeAdapter(tuple[Throw, ...])
