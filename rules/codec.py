"""Versioned serialisation between a game's frozen dataclasses and stored JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import JsonValue, TypeAdapter

T = TypeVar("T")
Stored = dict[str, JsonValue]
VERSION = "v"


@dataclass(frozen=True)
class Codec(Generic[T]):
    """`upgrades[0]` turns version 1 into version 2, and so on.

    A new field with a default needs no upgrade.
    """

    type: type[T]
    upgrades: tuple[Callable[[Stored], Stored], ...] = ()

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def dump(self, value: T) -> Stored:
        return {VERSION: self.version, **self.adapter.dump_python(value, mode="json")}

    def load(self, stored: Mapping[str, JsonValue]) -> T:
        data = dict(stored)
        version = data.pop(VERSION, self.version)
        if not isinstance(version, int) or not 1 <= version <= self.version:
            raise ValueError(
                f"This {self.type.__name__} was stored as version {version}, "
                f"and this release reads up to version {self.version}."
            )
        for upgrade in self.upgrades[version - 1 :]:
            data = upgrade(data)
        return self.adapter.validate_python(data)
