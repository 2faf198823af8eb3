"""`Registry`, through which features plug into the core. docs/architecture.md lists them."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Generic, TypeVar

T = TypeVar("T")


class Registry(Generic[T]):
    """Apps fill it in `AppConfig.ready`, so its order is that of INSTALLED_APPS."""

    def __init__(self) -> None:
        self._items: list[T] = []

    def register(self, *items: T) -> None:
        self._items += [item for item in items if item not in self._items]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)


def instances_in(module: ModuleType, kind: type[T]) -> Iterator[T]:
    """The module's top-level values of one class. A package's modules are searched too."""
    yield from (value for value in vars(module).values() if isinstance(value, kind))
    for found in pkgutil.iter_modules(getattr(module, "__path__", [])):
        yield from instances_in(import_module(f"{module.__name__}.{found.name}"), kind)
