"""`kiwf` in a process of its own, forked from one that has imported the libraries already.

Importing them is most of the time that a command or a server takes to start. The settings, Django's
apps and the database are each process's own.
"""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.preloaded"])


def start_kiwf(args, env, stdout, stderr, *, afresh=False):
    """Its output is added to two files. `afresh` is for a test of how the process itself begins."""
    args = [str(argument) for argument in args]
    # Python reads these only as it starts, and Uvicorn's workers need a real standard input.
    afresh |= any(env[name] != os.environ.get(name) for name in env if "PYTHON" in name)
    if afresh or "--workers" in args:
        with stdout.open("a") as out, stderr.open("a") as err:
            command = [sys.executable, "-m", "kiwf_site", *args]
            return subprocess.Popen(command, env=env, stdout=out, stderr=err)
    return _Forked(args, env, stdout, stderr)


def kiwf(*args, env):
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "stdout"), Path(folder, "stderr")
        status = start_kiwf(args, env, *files).wait(timeout=300)
        return subprocess.CompletedProcess(args, status, *(f.read_text("utf-8") for f in files))


class _Forked:
    """As much of `Popen` as tests use."""

    def __init__(self, *args):
        self._process = _FORKS.Process(target=_run, args=args, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("kiwf", timeout)
        return self.poll()


def _run(args, env, stdout, stderr):
    from kiwf_site.cli import main

    # It still ends with the tests, but a restore may start a process of its own.
    multiprocessing.current_process().daemon = False
    # Or it would ignore a hang-up whenever the tests are run under nohup.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in ((1, stdout), (2, stderr)):
        with path.open("a") as file:
            os.dup2(file.fileno(), descriptor)
    sys.argv = ["kiwf", *args]
    main()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
