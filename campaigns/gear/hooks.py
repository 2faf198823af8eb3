"""The registry through which other apps add to gear."""

from collections.abc import Callable, Iterable

from campaigns.engine.viewer import Viewer
from campaigns.registry import Registry
from rules.controls import Tap
from rules.gear.rows import Gear

# More buttons for the Give form of a row, which the character with this id carries.
GEAR_TAPS: Registry[Callable[[Viewer, str, Gear], Iterable[Tap]]] = Registry()
