"""Tuning Python's garbage collector."""

import asyncio
import gc
import itertools


def raise_thresholds() -> None:
    """Startup, and then each request, makes thousands of objects and few cycles.

    At the default thresholds they would trigger full collections of everything that the open
    streams hold, each a pause for every table.
    """
    gc.set_threshold(20_000, 20, 50)


def freeze_after_startup() -> None:
    """Leave the objects made so far out of all later collections."""
    gc.freeze()
    raise_thresholds()


async def collect_often() -> None:
    """A background task, which keeps each pause short.

    Python collects when allocations outnumber frees. A full cache frees as much as it takes, so
    new objects would pile up unexamined, for a pause of half a second.
    """
    # From now on, only this task makes a full collection: one every ten minutes.
    gc.set_threshold(20_000, 20, 10**6)
    for count in itertools.count(1):
        await asyncio.sleep(0.25)
        gc.collect(1 if count % 2400 else 2)
