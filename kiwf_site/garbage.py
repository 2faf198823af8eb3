"""How often Python looks for garbage."""

import gc


def sweep_seldom() -> None:
    """Loading, and then each tap, makes thousands of objects and few cycles.

    At the usual thresholds they would set off sweeps of everything that the open streams hold,
    each a pause for every table.
    """
    gc.set_threshold(20_000, 20, 50)


def settle() -> None:
    """Once loading is done, leave what it made out of all later sweeps."""
    gc.freeze()
    sweep_seldom()
