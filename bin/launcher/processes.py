"""Child processes that end when the script does."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

Command = Sequence[str | Path]


def exit_on_signals() -> None:
    """Turn a signal into an exit that runs every `finally`, which a second one cannot cut short."""
    exiting = False

    def handle(number: int, frame: FrameType | None) -> None:
        nonlocal exiting
        if not exiting:
            exiting = True
            sys.exit(128 + number)

    signal.signal(signal.SIGINT, handle)
    signal.signal(signal.SIGTERM, handle)
    # nohup asks that a hang-up be ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handle)


@contextmanager
def started(command: Command, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Takes the options of `subprocess.Popen`. With `start_new_session`, descendants end too."""
    child = subprocess.Popen(command, **options)
    try:
        yield child
    finally:
        if options.get("start_new_session") and child.poll() is None:
            os.killpg(child.pid, signal.SIGTERM)
        # Not SIGINT: Ctrl-C has reached the child already, and a second means "skip the clean-up".
        child.terminate()
        try:
            child.wait(30)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()


def become(command: Command) -> NoReturn:
    """Hand over to the command, which decides for itself how to end on Ctrl-C."""
    if sys.platform == "win32":
        # There `exec` returns to the prompt at once, and `terminate` allows no clean-up.
        for number in signal.SIGINT, signal.SIGBREAK:
            signal.signal(number, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], tuple(command))


def run(command: Command, **options: Any) -> int:
    """The command's exit status, as a shell would give it."""
    with started(command, **options) as child:
        status = child.wait()
    return status if status >= 0 else 128 - status
