"""A PostgreSQL cluster in a folder, which runs for as long as any command is using it.

It listens only on a socket that other users cannot reach, so it needs no password.
"""

import fcntl
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from launcher.file_locks import is_locked, locked
from launcher.messages import SetupError
from launcher.postgresql import programs_for

# Recovery after a power cut can be slow on an old disk.
TIMEOUT_SECONDS = 120
_SETTINGS = "listen_addresses = ''\nunix_socket_permissions = 0700\n"


@contextmanager
def running(folder: Path, *, throwaway: bool = False) -> Iterator[str]:
    """Yield the cluster's DATABASE_URL. The first one in starts it; the last one out stops it."""
    cluster = _Cluster(folder.resolve(), throwaway)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    users = folder / "users"
    users.touch()
    try:
        with ExitStack() as using:
            with locked(folder):
                using.enter_context(locked(users, fcntl.LOCK_SH))
                cluster.ensure_running()
            yield cluster.url()
    finally:
        with locked(folder):
            if not is_locked(users):
                cluster.stop()


class _Cluster:
    def __init__(self, folder: Path, throwaway: bool) -> None:
        self.data = folder / "cluster"
        self.log = folder / "log"
        # Names the server that was last started here: its process id and its socket's folder.
        self.record = folder / "started"
        self.throwaway = throwaway
        self.programs = programs_for(self.data)
        self.server: subprocess.Popen[bytes] | None = None

    def url(self) -> str:
        return f"postgresql://kiwf@/kiwf?host={self._started()[1]}&port=5432"

    def ensure_running(self) -> None:
        if not self.data.exists():
            self._create()
        self._wait_until(self._settled, "answer")
        if self._alive():
            return
        self._remove_stale_files()
        self._start()
        self._wait_until(self._settled, "start")
        if not self._alive():
            raise self._failure("start")

    def stop(self) -> None:
        if self._alive():
            # To PostgreSQL, SIGINT means: end the open sessions, write everything out, and stop.
            with suppress(ProcessLookupError):
                os.kill(self.server.pid if self.server else self._started()[0], signal.SIGINT)
            self._wait_until(lambda: not self._alive(), "stop")
        if self.server:
            self.server.wait()
        self._remove_stale_files()

    def _create(self) -> None:
        """Made under another name, so that an interruption cannot leave half a cluster."""
        draft = self.data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        self.programs.chown(draft)
        # The C locale sorts the same after every upgrade of the system, which keeps indexes valid.
        initdb = ["initdb", "--username=kiwf", "--auth-local=trust", "--auth-host=reject"]
        initdb += ["--encoding=UTF8", "--locale=C", *(["--no-sync"] if self.throwaway else [])]
        single = ["postgres", "--single", "-c", "exit_on_error=on", "postgres"]
        with locked(draft) as descriptor, self.log.open("w") as log:
            for command, stdin in (initdb, b""), (single, b"CREATE DATABASE kiwf\n"):
                program = self.programs.start(command, data=draft, descriptor=descriptor, log=log)
                try:
                    program.communicate(stdin)
                finally:
                    program.terminate()
                    program.wait()
                if program.returncode:
                    raise self._failure("make its cluster")
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS)
        draft.rename(self.data)

    def _start(self) -> None:
        sockets = self.programs.socket_folder()
        command = ["postgres", "-k", str(sockets), "-p", "5432"]
        if self.throwaway:
            command += ["-c", "fsync=off", "-c", "full_page_writes=off"]
        with locked(self.data) as descriptor, self.log.open("w") as log:
            # Detached from the terminal, so that Ctrl-C does not stop it before the last requests.
            self.server = self.programs.start(
                command, data=self.data, descriptor=descriptor, log=log, detached=not self.throwaway
            )
            draft = self.record.with_suffix(".new")
            draft.write_text(f"{self.server.pid} {sockets}")
            draft.rename(self.record)
        if self.server.stdin:
            self.server.stdin.close()

    def _alive(self) -> bool:
        """Every process of the server inherits a lock on its folder. A process id can be reused."""
        return self.data.exists() and is_locked(self.data)

    def _settled(self) -> bool:
        return not self._alive() or (self.record.exists() and self.programs.is_ready(self.url()))

    def _started(self) -> tuple[int, Path]:
        pid, sockets = self.record.read_text().split()
        return int(pid), Path(sockets)

    def _remove_stale_files(self) -> None:
        # A power cut can leave the record empty.
        with suppress(FileNotFoundError, ValueError):
            _, sockets = self._started()
            shutil.rmtree(sockets, ignore_errors=True)
            # PostgreSQL would refuse to start if another process now had this id. Only our own
            # server's file is removed: any other may belong to one that was started by hand.
            pid_file = self.data / "postmaster.pid"
            if pid_file.read_text().splitlines()[4:5] == [str(sockets)]:
                pid_file.unlink()
        self.record.unlink(missing_ok=True)

    def _wait_until(self, done: Callable[[], bool], verb: str) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not done():
            if time.monotonic() > deadline:
                raise self._failure(verb)
            time.sleep(0.05)

    def _failure(self, verb: str) -> SetupError:
        ending = "\n".join(self.log.read_text(errors="replace").splitlines()[-8:])
        return SetupError(f"PostgreSQL did not {verb}. The end of {self.log}:\n{ending}")
