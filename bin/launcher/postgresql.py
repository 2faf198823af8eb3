"""The system's PostgreSQL programs: where they are, and how to run them."""

import os
import pwd
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from launcher.messages import SetupError

# The oldest that Django supports.
OLDEST = 14
HOW_TO_GET = "sudo apt install postgresql (Debian, Ubuntu) or brew install postgresql (macOS)"
# Packagers keep the server's programs off PATH, so that several versions can be installed.
_INITDB_GLOBS = {
    "/usr/lib/postgresql": "*/bin/initdb",
    "/usr": "pgsql-*/bin/initdb",
    "/opt/homebrew/opt": "postgresql*/bin/initdb",
    "/usr/local/opt": "postgresql*/bin/initdb",
}


def installed() -> dict[int, Path]:
    """Each usable major version, with the folder of its programs."""
    found = [path for place, pattern in _INITDB_GLOBS.items() for path in Path(place).glob(pattern)]
    if on_path := shutil.which("initdb"):
        found.append(Path(on_path).resolve())
    versions = {}
    for initdb in found:
        answer = subprocess.run([initdb, "--version"], capture_output=True, text=True).stdout
        if (major := re.search(r"\d+", answer)) and int(major[0]) >= OLDEST:
            versions[int(major[0])] = initdb.parent
    return versions


@dataclass(frozen=True)
class Programs:
    folder: Path
    # PostgreSQL refuses to run as root, so root runs it as this account.
    account: pwd.struct_passwd | None

    def chown(self, folder: Path) -> None:
        if self.account:
            os.chown(folder, self.account.pw_uid, self.account.pw_gid)

    def socket_folder(self) -> Path:
        """Closed to other users, and not in TMPDIR: a socket's path holds only about 100 bytes."""
        folder = Path(tempfile.mkdtemp(prefix="kiwf-postgres-", dir="/tmp"))
        self.chown(folder)
        return folder

    def start(
        self,
        command: list[str],
        *,
        data: Path,
        descriptor: int,
        log: IO[str],
        detached: bool = False,
    ) -> subprocess.Popen[bytes]:
        """Start a program on the folder `data`, which is open as `descriptor`."""
        # The account cannot walk through root's home or the private data folder. Linux lets it
        # reach the one folder that we opened for it, with no permission widened on the way.
        inherited = Path(f"/proc/self/fd/{descriptor}")
        path = inherited if self.account and inherited.exists() else data
        return subprocess.Popen(
            [self.folder / command[0], *command[1:]],
            env={"PATH": os.defpath, "LC_ALL": "C", "PGDATA": str(path)},
            cwd="/",
            pass_fds=[descriptor],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=detached,
            user=self.account.pw_uid if self.account else None,
            group=self.account.pw_gid if self.account else None,
            extra_groups=[] if self.account else None,
        )

    def is_ready(self, url: str) -> bool:
        command = [str(self.folder / "pg_isready"), "--dbname", url]
        return subprocess.run(command, env={}, capture_output=True).returncode == 0


def programs_for(data: Path) -> Programs:
    """The version that wrote `data`, since no other can read it; the newest for a new cluster."""
    versions = installed()
    if not versions:
        raise SetupError(f"PostgreSQL {OLDEST} or newer is missing. Get it with: {HOW_TO_GET}")
    major = int((data / "PG_VERSION").read_text()) if data.exists() else max(versions)
    if major not in versions:
        raise SetupError(
            f"The cluster in {data} needs PostgreSQL {major}, which is not installed. "
            "Install that version beside the one you have; the data is untouched."
        )
    return Programs(versions[major], _account())


def _account() -> pwd.struct_passwd | None:
    if os.geteuid() != 0:
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        raise SetupError(
            "PostgreSQL will not run as root, and there is no postgres account to run it as. "
            "Run this as an ordinary user."
        ) from None
