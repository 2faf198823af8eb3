"""Cutting off a client that has stopped reading, such as a phone that has left the network.

An application cannot do it through ASGI, where `send` only waits, and closing waits as well.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class Connection(HttpToolsProtocol):
    patience_seconds: float = 60
    _watching: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_watching()

    def shutdown(self) -> None:
        super().shutdown()
        self.patience_seconds = 1
        if self.transport.get_write_buffer_size():
            self._watch()

    def _watch(self) -> None:
        self._stop_watching()
        unsent = self.transport.get_write_buffer_size()
        self._watching = self.loop.call_later(self.patience_seconds, self._look_again, unsent)

    def _look_again(self, unsent: int) -> None:
        if self.transport.get_write_buffer_size() < unsent:
            self._watch()
        else:
            self.transport.abort()

    def _stop_watching(self) -> None:
        if self._watching:
            self._watching.cancel()
