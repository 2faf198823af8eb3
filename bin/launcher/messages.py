"""The scripts' errors and notices."""

import sys


class SetupError(Exception):
    """Something that the person can put right. The message says how."""


def notify(sentence: str) -> None:
    """Standard output is left to the command, whose answer a script may be reading."""
    print(sentence, file=sys.stderr, flush=True)
