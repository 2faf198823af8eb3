"""Uvicorn's server, which also listens for phones while the owner's switch is on.

It takes only the one address that the invite shows, and follows it from network to network.
"""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial

import uvicorn
from django.conf import settings

from campaigns.web import network

logger = logging.getLogger(__name__)

# Uvicorn ticks ten times a second.
_TICKS_BETWEEN_LOOKS = 5


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_started: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_started = on_started
        self._wanted: str | None = None
        self._listener: asyncio.Server | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if sys.platform == "win32":
            # Ctrl-C may find the loop's wake-up socket busy. The next tick wakes the loop anyway.
            signal.set_wakeup_fd(signal.set_wakeup_fd(-1), warn_on_full_buffer=False)
        self._on_started()

    async def on_tick(self, counter: int) -> bool:
        if settings.KIWF_PHONES == "switch" and not counter % _TICKS_BETWEEN_LOOKS:
            adapter = await asyncio.to_thread(network.adapter_for_phones)
            await self._listen_at(adapter.ip if adapter else None)
        return await super().on_tick(counter)

    async def _listen_at(self, ip: str | None) -> None:
        is_new = ip != self._wanted
        if is_new:
            self._stop_listening()
            self._wanted = ip
        if ip is None or self._listener:
            return
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        shared = {"server_state": self.server_state, "app_state": self.lifespan.state}
        try:
            self._listener = await asyncio.get_running_loop().create_server(
                partial(protocol, config=self.config, **shared), ip, self.config.port
            )
        except OSError as error:
            if is_new:
                logger.error("Phones cannot join at %s, port %d: %s", ip, self.config.port, error)
        else:
            self.servers.append(self._listener)

    def _stop_listening(self) -> None:
        """The pages that phones have open are cut off too."""
        if self._listener is None:
            return
        self._listener.close()
        self.servers.remove(self._listener)
        self._listener = None
        for transport in [connection.transport for connection in self.server_state.connections]:
            if (transport.get_extra_info("sockname") or ("",))[0] == self._wanted:
                transport.abort()
