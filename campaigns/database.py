"""How PostgreSQL and SQLite differ in locking, reading and telling of changes.

Processes on PostgreSQL tell each other of changes by LISTEN and NOTIFY. SQLite has one process,
which tells itself. SQLite ignores `select_for_update`, and its IMMEDIATE transactions run one at
a time.
"""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

import psycopg
from django.db import connection, transaction
from filelock import FileLock
from psycopg.conninfo import make_conninfo

logger = logging.getLogger(__name__)

CHANNEL = "kiwf"
# Heard when listening begins, since anything may have happened before.
EVERYTHING = "*"
_MIGRATION_LOCK = 0x4B495746
Unreachable = psycopg.OperationalError

_listeners_here: set[Callable[[str], object]] = set()
_sqlite_writer = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's own waiters sleep and try again, so a busy writer starves them."""
    with ExitStack() as turn:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            turn.enter_context(_sqlite_writer)
        with transaction.atomic():
            yield
            # A commit may end with a long checkpoint, for which the next writer need not wait.
            turn.close()


def announce(topic: str) -> None:
    """Tell every process, once the open transaction commits. Send ids: NOTIFY holds 8,000 bytes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, topic])
    else:
        for listener in list(_listeners_here):
            transaction.on_commit(partial(listener, topic))


def announcements() -> AsyncIterator[str]:
    return _from_postgresql() if connection.vendor == "postgresql" else _from_this_process()


async def _from_this_process() -> AsyncIterator[str]:
    heard: asyncio.Queue[str] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def listener(topic: str) -> None:
        loop.call_soon_threadsafe(heard.put_nowait, topic)

    _listeners_here.add(listener)
    try:
        yield EVERYTHING
        while True:
            yield await heard.get()
    finally:
        _listeners_here.discard(listener)


async def _from_postgresql() -> AsyncIterator[str]:
    while True:
        listening = False
        try:
            own = await psycopg.AsyncConnection.connect(_address(), autocommit=True)
            async with own:
                await own.execute(f"LISTEN {CHANNEL}")
                listening = True
                await asyncio.to_thread(_pool.mend)
                yield EVERYTHING
                async for notice in own.notifies():
                    yield notice.payload
        except psycopg.Error as error:
            if not listening:
                await asyncio.to_thread(_pool.shut, error)
            await asyncio.sleep(0.05 if listening else 0.5)


class _Pool:
    """Listeners are the first to know that PostgreSQL has gone or come back, and tell the pool.

    Left to itself it makes each query wait out its timeout, and tries again ever more rarely.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._shut = False

    def shut(self, why: psycopg.Error) -> None:
        """Every query fails at once from now on, and so do those that are waiting."""
        wrapper: Any = connection
        with self._lock:
            if not self._shut:
                logger.error("PostgreSQL is unreachable: %s", " ".join(str(why).split()))
                self._shut = True
                # Closing does nothing to a pool that was never opened.
                wrapper.pool.open()
                wrapper.pool.close(timeout=0)

    def mend(self) -> None:
        wrapper: Any = connection
        with self._lock:
            if self._shut:
                logger.warning("PostgreSQL is back.")
                self._shut = False
                wrapper.close_pool()
            wrapper.pool.open()
            # Whatever cut a listener may have cut these. Django's own health check stalls on them.
            wrapper.pool.check()


_pool = _Pool()


def description() -> str:
    """Which database this is, for people. It never holds the password."""
    named = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite file {named['NAME']}"
    host = named["HOST"] or named["OPTIONS"].get("host") or "this machine"
    port = f":{named['PORT']}" if named["PORT"] else ""
    return f"the PostgreSQL database {named['NAME']} on {host}{port}"


def _address() -> str:
    params: dict[str, Any] = connection.get_connection_params()
    plain = {name: value for name, value in params.items() if type(value) in (str, int)}
    return make_conninfo(**plain)


@contextmanager
def kept_open() -> Iterator[None]:
    """SQLite's last connection deletes files that the next must make, as a full disk forbids."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as own:
        own.execute("PRAGMA schema_version").fetchall()
        yield


@contextmanager
def only_one_migrating() -> Iterator[None]:
    """Hold other processes back. A wrong address fails at once here; the pool would wait."""
    if connection.vendor != "postgresql":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    with psycopg.connect(_address(), autocommit=True) as own:
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


@contextmanager
def one_moment() -> Iterator[None]:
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
