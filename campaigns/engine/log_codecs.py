"""The typed loaders for what an entry stores as JSON."""

from pydantic import TypeAdapter

from rules.dice.source import Throw
from rules.log import LogLine

LOG_LINES = TypeAdapter(tuple[LogLine, ...])
THROWS = TypeAdapter(tuple[Throw, ...])
