"""The process that `campaigns.engine.jobs` hands work to: one pickled job in, one reply out."""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

import django

from rules.refusal import Refusal

MAX_MEMORY = 1024 * 1024 * 1024
TOO_MUCH_MEMORY = "That needs more memory than the server gives to one job. Try a smaller one."
_HEADER_BYTES = 8


@dataclass(frozen=True)
class Job:
    # The function and its arguments, still pickled, since loading them may import models.
    call: bytes
    seconds: float
    models: bool


@dataclass(frozen=True)
class Refused:
    """A Refusal in parts, since pickle cannot call the constructor of every kind."""

    kind: type[Refusal]
    state: dict[str, Any]

    def rebuilt(self) -> Refusal:
        refusal = self.kind.__new__(self.kind, self.state["sentence"])
        vars(refusal).update(self.state)
        return refusal


@dataclass(frozen=True)
class Failed:
    traceback: str


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_HEADER_BYTES))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(_HEADER_BYTES))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message


def main() -> None:
    # Ctrl-C reaches every process of a terminal, and the server has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_this_process()
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[jobs], daemon=True).start()
    while True:
        send(replies, _reply_to(jobs.get()))


def _limit_this_process() -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(5)
    # macOS may not take the limit, and a lower one may be in force already.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends, and this process ends with it, even in mid-job."""
    try:
        while True:
            jobs.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


@cache
def _set_up_django() -> None:
    django.setup(set_prefix=False)


def _reply_to(message: bytes) -> bytes:
    reply: Refused | Failed
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        try:
            job: Job = pickle.loads(message)
            if job.models:
                _set_up_django()
            work, args = pickle.loads(job.call)
            # This timer needs no GIL, so it also stops a regular expression or a vast product.
            faulthandler.dump_traceback_later(job.seconds, file=nowhere, exit=True)
            return pickle.dumps(work(*args))
        except Refusal as refusal:
            reply = Refused(type(refusal), vars(refusal))
        except MemoryError:
            reply = Refused(Refusal, vars(Refusal(TOO_MUCH_MEMORY)))
        except Exception:
            reply = Failed(traceback.format_exc())
        finally:
            faulthandler.cancel_dump_traceback_later()
    return pickle.dumps(reply)
