"""Running a browser's programs, so that they touch nobody's profile and outlive no test."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import pytest


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"No {names[0]}")


@contextmanager
def running(command, folder, env=None, **more):
    """`folder` is its home, and gets its output."""
    kept = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
    own = {**kept, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), **(env or {})}
    with (folder / "output.log").open("a") as log:
        process = subprocess.Popen(
            command, env=own, start_new_session=True, **{"stdout": log, "stderr": log, **more}
        )
    with process:
        try:
            yield process
        finally:
            for how in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, how)
                    process.wait(5)
