"""The background task that empties outboxes. Each server process runs one, idle until woken."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

import httpx
from django.db import connection

from campaigns.discord import client, leases
from campaigns.discord.outbox import TOPIC
from campaigns.engine.db.notifications import EVERYTHING, listen

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# A slow channel holds up no other, and a process stays well under Discord's 50 requests a second.
_MAX_CONCURRENT = 8
_INTERVAL_SECONDS = 0.1
_MAX_SLEEP_SECONDS = 60
_RETRY_SECONDS = 5
_GRACE_SECONDS = 3


async def send_outboxes() -> None:
    await Sender().run()


class Sender:
    def __init__(self) -> None:
        self._woken = asyncio.Event()
        self._sending: set[asyncio.Task[None]] = set()
        self._client: httpx.AsyncClient | None = None

    async def run(self) -> None:
        listening = asyncio.create_task(self._listen())
        try:
            while True:
                self._woken.clear()
                try:
                    sleep = await self._start_next()
                except Exception:
                    logger.exception("Could not read the Discord outbox")
                    sleep = _RETRY_SECONDS
                await asyncio.sleep(_INTERVAL_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(sleep, _MAX_SLEEP_SECONDS) - _INTERVAL_SECONDS):
                        await self._woken.wait()
        finally:
            listening.cancel()
            await asyncio.wait([listening])
            await self._shut_down()

    async def _listen(self) -> None:
        async for topic in listen():
            if topic in (TOPIC, EVERYTHING):
                self._woken.set()

    async def _start_next(self) -> float:
        """Begin a message if one is due. Returns the seconds until it is worth looking again."""
        due = await _in_thread(leases.next_due) if len(self._sending) < _MAX_CONCURRENT else None
        if due is None:
            return _MAX_SLEEP_SECONDS
        campaign, wait = due
        if wait <= 0:
            task = asyncio.create_task(self._send(campaign))
            self._sending.add(task)
            task.add_done_callback(self._sent)
        return wait

    async def _send(self, campaign: str) -> None:
        try:
            # Loading certificates is slow, and most servers never send anything.
            self._client = self._client or client.new_client()
            if lease := await _in_thread(leases.acquire, campaign):
                reply = await client.post(self._client, lease.address, lease.text)
                await _in_thread(leases.release, lease, reply)
        except Exception:
            logger.exception("Could not mirror campaign %s to Discord", campaign)
            await asyncio.sleep(_RETRY_SECONDS)

    def _sent(self, task: "asyncio.Task[None]") -> None:
        self._sending.discard(task)
        self._woken.set()

    async def _shut_down(self) -> None:
        """A message cut off in flight would be sent again after the restart, so let it land."""
        if self._sending:
            _, late = await asyncio.wait(self._sending, timeout=_GRACE_SECONDS)
            for task in late:
                task.cancel()
        if self._client:
            await self._client.aclose()


async def _in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def then_close() -> T:
        try:
            return work(*args, **kwargs)
        finally:
            connection.close()

    return await asyncio.to_thread(then_close)
