"""Tuning Python's garbage collector."""

import gc


def raise_thresholds() -> None:
    """Startup, and then each request, makes thousands of objects and few cycles.

    At the default thresholds they would trigger full collections of everything that the open
    streams hold, each a pause for every table.
    """
    gc.set_threshold(100_000, 4, 50)


def freeze_after_startup() -> None:
    """Leave the objects made so far out of all later collections."""
    gc.freeze()
    raise_thresholds()
