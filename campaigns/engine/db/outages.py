"""Telling a database or disk outage, which passes and is worth a retry, from a bug."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

import psycopg
from django.db import DatabaseError
from psycopg_pool import PoolTimeout


class Outage(Enum):
    FULL = "The server cannot write to its disk, which may be full. Tell whoever runs it."
    UNREACHABLE = "The server cannot reach its database. Try again in a moment."
    BUSY = "The server’s database is too busy. Try again in a moment."

    def __init__(self, sentence: str) -> None:
        self.sentence = sentence


# By how the SQLSTATE begins.
_POSTGRESQL = {"53100": Outage.FULL, "08": Outage.UNREACHABLE, "57P": Outage.UNREACHABLE}
_SQLITE = {
    sqlite3.SQLITE_FULL: Outage.FULL,
    # A quota is reported as this.
    sqlite3.SQLITE_IOERR: Outage.FULL,
    sqlite3.SQLITE_CANTOPEN: Outage.UNREACHABLE,
    sqlite3.SQLITE_BUSY: Outage.BUSY,
}
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def find_outage(error: BaseException | None) -> Outage | None:
    """Django wraps the driver's error, and cleaning up after one may raise another."""
    while error is not None:
        if outage := _outage(error):
            return outage
        error = error.__cause__ or error.__context__
    return None


@contextmanager
def ignore_full_disk() -> Iterator[None]:
    """For bookkeeping, which must not stop people reading while the disk is full."""
    try:
        yield
    except DatabaseError as error:
        if find_outage(error) is not Outage.FULL:
            raise


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, PoolTimeout):
        return Outage.BUSY
    if isinstance(error, psycopg.OperationalError):
        # Only a server that answered gives a state.
        state = error.sqlstate or "08"
        return next((kind for start, kind in _POSTGRESQL.items() if state.startswith(start)), None)
    if isinstance(error, sqlite3.OperationalError):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return Outage.FULL if isinstance(error, OSError) and error.errno in _NO_ROOM else None
