"""One installation at a time. The system drops the lock when its holder dies."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def install_lock(path: Path) -> Iterator[None]:
        with path.open("rb", buffering=0) as file:
            # Nobody can read a byte that is locked, so this one is far beyond the file's end.
            file.seek(2**30)
            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    # It gives up after ten seconds, under Wine without saying why.
                    if error.errno not in (errno.EDEADLOCK, errno.EACCES, 0):
                        raise
            yield

else:
    from launcher.file_locks import locked

    @contextmanager
    def install_lock(path: Path) -> Iterator[None]:
        with locked(path):
            yield
