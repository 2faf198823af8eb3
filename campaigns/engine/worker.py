"""The process that `campaigns.engine.jobs` hands work to: one pickled job in, one reply out."""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import IO

from django.apps import AppConfig, apps
from django.conf import settings

from rules.refusal import Refusal

MAX_MEMORY = 1024 * 1024 * 1024
TOO_MUCH_MEMORY = "That needs more memory than the server gives to one job. Try a smaller one."


@dataclass(frozen=True)
class Job:
    # The function and its arguments, still pickled, since loading them may import models.
    call: bytes
    seconds: float
    models: bool
    memory: int = MAX_MEMORY


class Raised:
    """An exception in parts, since pickle cannot call the constructor of every Refusal."""

    def __init__(self, error: Exception) -> None:
        self._kind, self._args, self._attributes = type(error), error.args, vars(error)

    def rebuilt(self) -> Exception:
        error = self._kind.__new__(self._kind, *self._args)
        vars(error).update(self._attributes)
        return error


def send(pipe: IO[bytes], message: Job | bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def main() -> None:
    # Ctrl-C reaches every process of a terminal, and the server has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # On Windows, a library that looks at standard input as it loads would wait for the next job.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    jobs: SimpleQueue[Job] = SimpleQueue()
    Thread(target=_listen, args=[requests, jobs], daemon=True).start()
    while True:
        send(replies, _reply_to(jobs.get()))


def _limit_memory(most: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    # macOS may not take the limit, and a lower one may be in force already.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (most, resource.getrlimit(resource.RLIMIT_AS)[1]))


def _listen(requests: IO[bytes], jobs: SimpleQueue[Job]) -> None:
    """The pipe closes however the server ends, and this process ends with it, even in mid-job."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)


def _load_models() -> None:
    """Without each app's `ready`, whose imports would double a worker's start-up time."""
    apps.populate([AppConfig(name, import_module(name)) for name in settings.INSTALLED_APPS])


def _reply_to(job: Job) -> bytes:
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        try:
            _limit_memory(job.memory)
            if job.models and not apps.ready:
                _load_models()
            work, args = pickle.loads(job.call)
            # This timer needs no GIL, so it also stops a regex or a huge multiplication.
            faulthandler.dump_traceback_later(job.seconds, file=nowhere, exit=True)
            return pickle.dumps(work(*args))
        except Refusal as refusal:
            reply = Raised(refusal)
        except MemoryError:
            reply = Raised(Refusal(TOO_MUCH_MEMORY))
        except Exception:
            reply = Raised(RuntimeError(f"A job failed in its worker:\n{traceback.format_exc()}"))
        finally:
            faulthandler.cancel_dump_traceback_later()
    return pickle.dumps(reply)
