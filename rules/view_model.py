"""The dataclass of which a page is made. Each tap makes and hashes some thousands of them."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def view_model(cls: type[T]) -> type[T]:
    """Frozen by the type checker alone, since a really frozen one takes four times as long to make.

    Its hash stands in for it on a live page, so it must tell −1 from −2, as Python's does not.
    """
    made: Any = dataclass(cls)
    everything = attrgetter(*(field.name for field in fields(made)))
    numbers = [field.name for field in fields(made) if field.type in (int, int | None)]
    signed = attrgetter(*numbers) if numbers else None

    def remembered_hash(self: Any) -> int:
        known: int | None = self._hash
        if known is None:
            known = self._hash = hash((everything(self), signed and str(signed(self))))
        return known

    made._hash, made.__hash__ = None, remembered_hash
    return cls
