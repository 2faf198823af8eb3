"""What the scripts tell the person who runs them."""

import sys


class SetupError(Exception):
    """Something that the person can put right. The message says how."""


def say(sentence: str) -> None:
    """Standard output is left to the command, whose answer a script may be reading."""
    print(sentence, file=sys.stderr, flush=True)
