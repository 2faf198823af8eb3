"""Long sums, in a process of their own: a thread would share one interpreter with every tap."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar, TypeVarTuple

from django.db import connection

from rules.refusal import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_one_at_a_time = BoundedSemaphore(1)
_PATIENCE_SECONDS = 10


def run_aside(work: Callable[[*Ts], T], *args: *Ts) -> T:
    """The function, its arguments and its result must be picklable, and need no Django."""
    if not connection.in_atomic_block:
        connection.close()
    if not _one_at_a_time.acquire(timeout=_PATIENCE_SECONDS):
        raise Refusal("The server is busy with other forecasts. Try again in a moment.")
    try:
        # A new process each time, so that none is left behind when the server is killed.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(work, *args).result()
    finally:
        _one_at_a_time.release()
