"""Transactions and locks, in which PostgreSQL and SQLite differ.

SQLite ignores `select_for_update`, and its IMMEDIATE transactions run one at a time.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from typing import Any

import psycopg
from django.db import connection, transaction
from filelock import FileLock
from psycopg.conninfo import make_conninfo

from rules.refusal import Refusal

_MIGRATION_LOCK = 0x4B495746
Unreachable = psycopg.OperationalError

_sqlite_writer = threading.Lock()


@contextmanager
def write_transaction() -> Iterator[None]:
    """A transaction. SQLite's own waiters poll for the lock, so a busy writer starves them."""
    with ExitStack() as turn:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            turn.enter_context(_sqlite_writer)
        with transaction.atomic():
            yield
            # A commit may end with a long checkpoint, for which the next writer need not wait.
            turn.close()


def description() -> str:
    """Which database this is, for people. It never holds the password."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite file {config['NAME']}"
    host = config["HOST"] or config["OPTIONS"].get("host") or "this machine"
    port = f":{config['PORT']}" if config["PORT"] else ""
    return f"the PostgreSQL database {config['NAME']} on {host}{port}"


def conninfo() -> str:
    params: dict[str, Any] = connection.get_connection_params()
    plain = {name: value for name, value in params.items() if type(value) in (str, int)}
    return make_conninfo(**plain)


@contextmanager
def keep_sqlite_open() -> Iterator[None]:
    """SQLite's last connection deletes files that the next must make, as a full disk forbids."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as own:
        own.execute("PRAGMA schema_version").fetchall()
        yield


@contextmanager
def migration_lock() -> Iterator[None]:
    """Hold other processes back. A wrong address fails at once here; the pool would wait."""
    if connection.vendor != "postgresql":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    with psycopg.connect(conninfo(), autocommit=True) as own:
        _refuse_shared_sessions(own)
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


def _refuse_shared_sessions(own: psycopg.Connection[Any]) -> None:
    """Locks, LISTEN and prepared statements each need a session that stays one client's.

    A pooler in transaction mode gives one client two sessions, or two clients the same one.
    Asking which they have leaves nothing behind in either.
    """

    def session(client: psycopg.Connection[Any]) -> object:
        return client.execute("SELECT pg_backend_pid()", prepare=False).fetchall()[0][0]

    # A pooler makes up the id that it gives a client on connecting.
    if session(own) == own.info.backend_pid:
        return
    with psycopg.connect(conninfo(), autocommit=True) as other:
        seen = [(client is own, session(client)) for client in [own, own, other, other] * 3]
    if len(set(seen)) != 2 or len({pid for _, pid in seen}) != 2:
        raise Refusal(
            f"Cannot use {description()}: a pooler in transaction mode, such as PgBouncer, shares "
            "its sessions, and live pages need their own. Give DATABASE_URL the address of "
            "PostgreSQL itself, or of a pool in session mode."
        )


class QueryNeeded(Exception):
    pass


def without_queries() -> AbstractContextManager[None]:
    """The first query raises QueryNeeded."""

    def refuse(*query: object) -> None:
        raise QueryNeeded

    return connection.execute_wrapper(refuse)


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Read several tables as they stood at one instant, holding up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # `atomic` would begin IMMEDIATE and take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
