"""The scripts' errors and notices."""

import sys


class SetupError(Exception):
    """Something that the person can put right. The message says how."""


def notify(sentence: str) -> None:
    """Standard output is left to the command, whose answer a script may be reading."""
    print(sentence, file=sys.stderr, flush=True)


def refuse_on_windows(what: str) -> None:
    if sys.platform == "win32":
        raise SetupError(f"{what} needs Linux or macOS. On Windows, run it in WSL.")
