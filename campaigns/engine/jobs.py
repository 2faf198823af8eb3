"""CPU-bound work, queued for worker processes: a thread would share the GIL with every tap."""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Condition, Lock, Timer, get_ident
from time import monotonic
from typing import TypeVar, TypeVarTuple, cast

from django.db import connection

from campaigns.engine import worker
from rules.refusal import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

WORKERS = 3
# Each job holds a request thread while it waits or runs, and taps need the rest.
MAX_JOBS = 20
MAX_JOBS_EACH = 4
# Past this many, the remaining slots are for people who have no job yet.
_CROWDED = 10
_QUEUE_TIMEOUT_SECONDS = 60
_IDLE_SECONDS = 300
# A long job leaves its worker large, and starting another is cheap beside it.
_LONG_JOB_SECONDS = 2


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("The server is busy with other long jobs. Try again in a moment.")


@contextmanager
def job_slot(account: str) -> Iterator[None]:
    """Wait for a slot in the job queue, which is held through any `run_in_subprocess` inside it."""
    if not connection.in_atomic_block:
        connection.close()
    with _queue.turn(account):
        yield


def run_in_subprocess(
    work: Callable[[*Ts], T],
    *args: *Ts,
    account: str,
    seconds: float = 60,
    models: bool = False,
    memory: int = worker.MAX_MEMORY,
) -> T:
    """Wait for `work(*args)`, or its Refusal. One account's jobs run one at a time.

    The function, its arguments and its result must be picklable. With `models` they may import
    Django's models, but never use the database.
    """
    with job_slot(account):
        job = worker.Job(pickle.dumps((work, args)), seconds, models, memory)
        reply = pickle.loads(_pool.run(job))
    if isinstance(reply, worker.Raised):
        raise reply.rebuilt()
    return cast(T, reply)


@dataclass(eq=False)
class _Ticket:
    account: str
    thread: int
    running: bool = False


class JobQueue:
    """First come, first served, except that nobody has two workers at once."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._tickets: list[_Ticket] = []

    def __len__(self) -> int:
        return len(self._tickets)

    @contextmanager
    def turn(self, account: str) -> Iterator[None]:
        ticket = _Ticket(account, get_ident())
        if any(other.thread == ticket.thread for other in self._tickets[:]):
            yield
            return
        try:
            with self._changed:
                self._enqueue(ticket)
                if not self._changed.wait_for(lambda: ticket.running, _QUEUE_TIMEOUT_SECONDS):
                    raise Busy
            yield
        finally:
            with self._changed:
                self._tickets = [other for other in self._tickets if other is not ticket]
                # Whoever has just had a turn goes behind everyone else who is waiting.
                self._tickets.sort(key=lambda other: ticket.running and other.account == account)
                self._start_next()

    def _enqueue(self, ticket: _Ticket) -> None:
        own = sum(other.account == ticket.account for other in self._tickets)
        if own >= MAX_JOBS_EACH or len(self) >= (_CROWDED if own else MAX_JOBS):
            raise Busy
        self._tickets.append(ticket)
        self._start_next()

    def _start_next(self) -> None:
        served = {ticket.account for ticket in self._tickets if ticket.running}
        for ticket in self._tickets:
            if len(served) < WORKERS and ticket.account not in served:
                ticket.running = True
                served.add(ticket.account)
        self._changed.notify_all()


class _Worker:
    def __init__(self) -> None:
        # Not `multiprocessing`, which runs the server's main module again and adds a process.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {worker.__name__} import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: worker.Job) -> bytes:
        assert self._process.stdin
        assert self._process.stdout
        worker.send(self._process.stdin, job)
        return cast(bytes, pickle.load(self._process.stdout))

    def stop(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()
        self._process.wait()


class _WorkerPool:
    """Workers start when they are needed, and stop after a while without work."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: dict[_Worker, Timer] = {}

    def run(self, job: worker.Job) -> bytes:
        taken, started, keep = self._take(), monotonic(), False
        try:
            reply = taken.run(job)
            keep = monotonic() - started < _LONG_JOB_SECONDS
            return reply
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            if monotonic() - started < job.seconds:
                raise Refusal("The server could not finish that. Try a smaller one.") from error
            raise Refusal(
                f"That takes the server over {job.seconds:g} seconds. Try a smaller one."
            ) from error
        finally:
            if keep:
                self._keep_idle(taken)
            else:
                taken.stop()

    def stop_idle(self) -> None:
        for idle in list(self._idle):
            self._stop_if_idle(idle)

    def _take(self) -> _Worker:
        with self._lock:
            while self._idle:
                idle, timer = self._idle.popitem()
                timer.cancel()
                if idle.alive:
                    return idle
                idle.stop()
        return _Worker()

    def _keep_idle(self, idle: _Worker) -> None:
        timer = Timer(_IDLE_SECONDS, self._stop_if_idle, [idle])
        timer.daemon = True
        with self._lock:
            self._idle[idle] = timer
        timer.start()

    def _stop_if_idle(self, idle: _Worker) -> None:
        with self._lock:
            timer = self._idle.pop(idle, None)
        if timer:
            timer.cancel()
            idle.stop()


_queue = JobQueue()
_pool = _WorkerPool()
atexit.register(_pool.stop_idle)
