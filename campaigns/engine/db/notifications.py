"""How processes tell each other of changes.

On PostgreSQL they use LISTEN and NOTIFY. SQLite has one process, which tells itself.
"""

import asyncio
import logging
import sys
import threading
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

import psycopg
from django.db import connection, transaction

from campaigns.engine.db.transactions import conninfo

logger = logging.getLogger(__name__)
CHANNEL = "kiwf"
# The first topic on each new connection, since anything may have happened before.
EVERYTHING = "*"
_local_listeners: set[Callable[[str], object]] = set()


def notify(topic: str) -> None:
    """Tell every process, once the open transaction commits. Send ids: NOTIFY holds 8,000 bytes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, topic])
    else:
        for listener in list(_local_listeners):
            transaction.on_commit(partial(listener, topic))


def listen() -> AsyncIterator[str]:
    if connection.vendor != "postgresql":
        return _from_this_process()
    return on_a_selector_loop(_from_postgresql()) if sys.platform == "win32" else _from_postgresql()


async def on_a_selector_loop(source: AsyncIterator[str]) -> AsyncIterator[str]:
    """Read in a thread with a loop of its own, since psycopg cannot use Windows' Proactor loop.

    The server keeps that loop, because there the other kind holds only 512 connections.
    """
    here, there = asyncio.get_running_loop(), asyncio.SelectorEventLoop()
    topics: asyncio.Queue[str | Exception] = asyncio.Queue()

    async def forward() -> None:
        try:
            async for topic in source:
                here.call_soon_threadsafe(topics.put_nowait, topic)
        except Exception as error:
            here.call_soon_threadsafe(topics.put_nowait, error)

    def run() -> None:
        # Closing the runner cancels the task, and waits for it to close its connection.
        with asyncio.Runner(loop_factory=lambda: there) as runner:
            forwarding = runner.get_loop().create_task(forward())
            there.run_forever()
            forwarding.cancel()

    thread = threading.Thread(target=run, name="listen", daemon=True)
    thread.start()
    try:
        while isinstance(topic := await topics.get(), str):
            yield topic
        raise topic
    finally:
        there.call_soon_threadsafe(there.stop)
        await asyncio.to_thread(thread.join)


async def _from_this_process() -> AsyncIterator[str]:
    topics: asyncio.Queue[str] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def listener(topic: str) -> None:
        loop.call_soon_threadsafe(topics.put_nowait, topic)

    _local_listeners.add(listener)
    try:
        yield EVERYTHING
        while True:
            yield await topics.get()
    finally:
        _local_listeners.discard(listener)


async def _from_postgresql() -> AsyncIterator[str]:
    while True:
        listening = False
        try:
            own = await psycopg.AsyncConnection.connect(conninfo(), autocommit=True)
            async with own:
                await own.execute(f"LISTEN {CHANNEL}")
                listening = True
                await asyncio.to_thread(_breaker.reset)
                yield EVERYTHING
                async for notice in own.notifies():
                    yield notice.payload
        except psycopg.Error as error:
            if not listening:
                await asyncio.to_thread(_breaker.trip, error)
            await asyncio.sleep(0.05 if listening else 0.5)


class _PoolBreaker:
    """A circuit breaker for the pool. Listeners are the first to know PostgreSQL is down or back.

    Without it the pool makes each query wait out its timeout, and backs off ever longer.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tripped = False

    def trip(self, error: psycopg.Error) -> None:
        """Every query fails at once from now on, and so do those that are waiting."""
        wrapper: Any = connection
        with self._lock:
            if not self._tripped:
                logger.error("PostgreSQL is unreachable: %s", " ".join(str(error).split()))
                self._tripped = True
                # Closing does nothing to a pool that was never opened.
                wrapper.pool.open()
                wrapper.pool.close(timeout=0)

    def reset(self) -> None:
        wrapper: Any = connection
        with self._lock:
            if self._tripped:
                logger.warning("PostgreSQL is back.")
                self._tripped = False
                wrapper.close_pool()
            wrapper.pool.open()
            # Pooled connections may have dropped too, and Django's health check stalls on them.
            wrapper.pool.check()


_breaker = _PoolBreaker()
