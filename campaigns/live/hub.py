"""This process's open streams, and refreshing those of a campaign that has changed."""

import asyncio
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

from django.db import connection

from campaigns.accounts.sessions import SIGNED_OUT
from campaigns.engine.db.notifications import EVERYTHING, listen
from campaigns.live.updates import ClientState, RefreshRequest, Subscription, Update, updates

logger = logging.getLogger(__name__)

# A viewer this many messages behind has stopped reading. It catches up when it connects again.
MAX_WAITING = 64
# For one account, or for all the public viewers of one campaign.
MAX_STREAMS = 50
# A page starts to poll when it has heard nothing for somewhat longer than this.
HEARTBEAT_SECONDS = 5


class Stream:
    __slots__ = ("_closed", "_outbox", "_waiter", "client", "stale", "subscription")

    def __init__(self, subscription: Subscription, client: ClientState) -> None:
        self.subscription, self.client = subscription, client
        # Whether anything has happened since it was last refreshed.
        self.stale = True
        self._outbox: list[bytes] = []
        self._waiter: asyncio.Future[None] | None = None
        self._closed = False

    def deliver(self, update: Update) -> None:
        """Send what differs from this screen. After a secret, not even an empty message."""
        if update.leave_for:
            self.send(update.message())
            self.close()
            return
        is_first = not self.client.panels
        self.client = update.client
        if is_first or update.has_news:
            self.send(update.message())

    def send(self, message: Mapping[str, object]) -> None:
        if self._closed:
            return
        if len(self._outbox) >= MAX_WAITING:
            self._outbox.clear()
            self.close()
        else:
            self._outbox.append(f"data: {json.dumps(message, ensure_ascii=False)}\n\n".encode())
            self._wake_sender()

    def close(self) -> None:
        self._closed = True
        self._wake_sender()

    async def next_message(self) -> bytes | None:
        """None once the stream has ended."""
        while not (self._outbox or self._closed):
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._outbox.pop(0) if self._outbox else None

    def _wake_sender(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


class Hub:
    def __init__(self) -> None:
        # By the id of the campaign.
        self._streams: defaultdict[str, set[Stream]] = defaultdict(set)
        self._counts: Counter[str] = Counter()
        self._refreshing: dict[str, asyncio.Task[None]] = {}
        # The last version that was announced, until a refresh takes it.
        self._announced: dict[str, str] = {}
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="live")
        self._closing = False

    async def listen(self) -> None:
        async for topic in listen():
            if topic == EVERYTHING:
                for campaign in list(self._streams):
                    self._mark_stale(campaign, EVERYTHING)
            elif topic.startswith(SIGNED_OUT):
                self._close(account=topic.removeprefix(SIGNED_OUT))
            else:
                campaign, _, version = topic.partition(":")
                self._mark_stale(campaign, version)

    async def heartbeat(self) -> None:
        """On a fixed schedule, so that the timing leaks nothing, and a few campaigns at a time."""
        steps = 50
        for step in cycle(range(steps)):
            await asyncio.sleep(HEARTBEAT_SECONDS / steps)
            for campaign, streams in self._streams.items():
                for stream in streams if hash(campaign) % steps == step else ():
                    if stream.client.panels:
                        stream.send({})

    def has_room_for(self, subscription: Subscription) -> bool:
        return self._counts[_limit_key(subscription)] < MAX_STREAMS

    def open(self, subscription: Subscription, client: ClientState) -> Stream:
        stream = Stream(subscription, client)
        self._streams[subscription.campaign].add(stream)
        self._counts[_limit_key(subscription)] += 1
        if self._closing:
            stream.close()
        else:
            self._schedule_refresh(subscription.campaign)
        return stream

    def remove(self, stream: Stream) -> None:
        streams, key = self._streams[stream.subscription.campaign], _limit_key(stream.subscription)
        streams.discard(stream)
        if not streams:
            del self._streams[stream.subscription.campaign]
        self._counts[key] -= 1
        if not self._counts[key]:
            del self._counts[key]

    def shutdown(self) -> None:
        self._closing = True
        self._close()

    def _close(self, account: str | None = None) -> None:
        for streams in self._streams.values():
            for stream in streams:
                if account in (None, stream.subscription.account):
                    stream.close()

    def _mark_stale(self, campaign: str, version: str) -> None:
        if streams := self._streams.get(campaign):
            for stream in streams:
                stream.stale = True
            self._announced[campaign] = version
            self._schedule_refresh(campaign)

    def _schedule_refresh(self, campaign: str) -> None:
        """Changes that arrive during a campaign's refresh share the next one."""
        if campaign not in self._refreshing:
            self._refreshing[campaign] = asyncio.create_task(self._refresh(campaign))

    async def _refresh(self, campaign: str) -> None:
        loop = asyncio.get_running_loop()
        try:
            while stale := [stream for stream in self._streams.get(campaign, ()) if stream.stale]:
                for stream in stale:
                    stream.stale = False
                requests = [(stream.subscription, stream.client) for stream in stale]
                work = partial(_updates, campaign, requests, self._announced.pop(campaign, ""))
                found = await loop.run_in_executor(self._threads, work)
                for stream, update in zip(stale, found, strict=True):
                    stream.deliver(update)
        except Exception:
            logger.exception("Could not update the screens of campaign %s", campaign)
            # A screen that cannot be kept current must say so, and it does when its stream ends.
            for stream in self._streams.get(campaign, ()):
                stream.close()
        finally:
            del self._refreshing[campaign]
            self._announced.pop(campaign, None)


def _limit_key(subscription: Subscription) -> str:
    return subscription.account or subscription.campaign


def _updates(campaign: str, requests: list[RefreshRequest], announced: str) -> list[Update]:
    try:
        return updates(campaign, requests, announced)
    finally:
        connection.close()
