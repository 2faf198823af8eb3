"""The dataclass decorator for widgets and controls, of which each command hashes thousands."""

import dataclasses
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def view_model(cls: type[T]) -> type[T]:
    """Immutable only to the type checker: a `frozen` dataclass takes four times as long to build.

    Live pages detect changes by its hash, which must tell −1 from −2, as Python's does not.
    """
    made: Any = dataclass(cls)
    everything = attrgetter(*(field.name for field in fields(made)))
    numbers = [field.name for field in fields(made) if field.type in (int, int | None)]
    signed = attrgetter(*numbers) if numbers else None

    def cached_hash(self: Any) -> int:
        known: int | None = self._hash
        if known is None:
            known = self._hash = hash((everything(self), signed and str(signed(self))))
        return known

    made._hash, made.__hash__ = None, cached_hash
    return cls


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(value, /, **changes):
        """As the standard one, but quicker for a view model. A sheet needs hundreds."""
        if not hasattr(value, "_hash"):
            return dataclasses.replace(value, **changes)
        copy = object.__new__(type(value))
        copy.__dict__ = {**value.__dict__, **changes, "_hash": None}
        return copy
