"""The window or pipe that a command runs in, on every system."""

import io
import signal
import sys
import time


def write_any_character() -> None:
    """Windows would give a pipe or a file a code page that has no "−" and no QR code."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


if sys.platform == "win32":
    import ctypes

    def _on_console_event(event: int) -> bool:
        if event == signal.CTRL_C_EVENT:
            return False
        signal.raise_signal(signal.SIGTERM)
        if event != signal.CTRL_BREAK_EVENT:
            # Windows ends the process when this returns, or else after five seconds.
            time.sleep(60)
        return True

    # Windows holds no reference to it.
    _HANDLER = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event)

    def stop_when_closed() -> None:
        """Closing the window stops the server as SIGTERM does, and so with a last backup."""
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_HANDLER, True)

else:

    def _on_hang_up(number: int, frame: object) -> None:
        # The shell and the system each send one, and the second must not cut the backup short.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.raise_signal(signal.SIGTERM)

    def stop_when_closed() -> None:
        """Closing the window stops the server as SIGTERM does, and so with a last backup."""
        # nohup asks that a hang-up be ignored.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, _on_hang_up)
