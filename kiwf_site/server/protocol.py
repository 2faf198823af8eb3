"""A write timeout, for a client that has stopped reading, such as a phone off the network.

An application cannot set one through ASGI, where `send` only waits, and closing waits as well.
This extends a class that uvicorn does not document, so pyproject.toml bounds its version.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class WriteTimeoutProtocol(HttpToolsProtocol):
    write_timeout_seconds: float = 60
    _write_timer: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._start_write_timer()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._cancel_write_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._cancel_write_timer()

    def shutdown(self) -> None:
        super().shutdown()
        self.write_timeout_seconds = 1
        if self.transport.get_write_buffer_size():
            self._start_write_timer()

    def _start_write_timer(self) -> None:
        self._cancel_write_timer()
        unsent = self.transport.get_write_buffer_size()
        self._write_timer = self.loop.call_later(
            self.write_timeout_seconds, self._abort_if_stalled, unsent
        )

    def _abort_if_stalled(self, unsent: int) -> None:
        if self.transport.get_write_buffer_size() < unsent:
            self._start_write_timer()
        else:
            self.transport.abort()

    def _cancel_write_timer(self) -> None:
        if self._write_timer:
            self._write_timer.cancel()
