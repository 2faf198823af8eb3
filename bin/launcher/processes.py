"""Child processes that end when the script does."""

import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import IO

Command = Sequence[str | Path]


def unwind_on_signals() -> None:
    """Turn a signal into an exit that runs every `finally`, which a second one cannot cut short."""
    leaving = False

    def leave(number: int, frame: FrameType | None) -> None:
        nonlocal leaving
        if not leaving:
            leaving = True
            sys.exit(128 + number)

    signal.signal(signal.SIGINT, leave)
    signal.signal(signal.SIGTERM, leave)
    # nohup asks that a hang-up be ignored.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, leave)


@contextmanager
def started(
    command: Command,
    *,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    stdout: IO[str] | None = None,
) -> Iterator[subprocess.Popen[bytes]]:
    child = subprocess.Popen(command, env=env, cwd=cwd, stdout=stdout)
    try:
        yield child
    finally:
        # Not SIGINT: Ctrl-C has reached the child already, and a second means "skip the clean-up".
        child.terminate()
        try:
            child.wait(30)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()


def run(
    command: Command,
    *,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    stdout: IO[str] | None = None,
) -> int:
    """The command's exit status, as a shell would give it."""
    with started(command, env=env, cwd=cwd, stdout=stdout) as child:
        status = child.wait()
    return status if status >= 0 else 128 - status
