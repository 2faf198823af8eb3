"""The switch that lets phones join. `kiwf_site.server.listeners` follows it."""

import socket
from dataclasses import dataclass

from django.conf import settings

from campaigns.web import network
from campaigns.web.http import LOOPBACK
from campaigns.web.network import Adapter
from rules.refusal import Refusal

# The addresses of this computer that another device has reached since the server started.
_reached: set[str] = set()


@dataclass(frozen=True)
class Phones:
    on: bool
    # By `--lan`, which the switch cannot undo.
    fixed: bool
    adapter: Adapter | None
    others: tuple[Adapter, ...]
    arrived: bool


def phones_now() -> Phones:
    adapter = network.adapter_for_phones()
    return Phones(
        on=network.phones_may_join(),
        fixed=settings.KIWF_PHONES == "always",
        adapter=adapter,
        others=tuple(other for other in network.adapters() if adapter and other != adapter),
        arrived=adapter is not None and adapter.ip in _reached,
    )


def note_visitor(adapter: Adapter, visitor: str) -> None:
    if visitor != adapter.ip and visitor not in LOOPBACK:
        _reached.add(adapter.ip)


def let_phones_join(adapter_name: str | None = None) -> None:
    """With no name, on the adapter that was last chosen."""
    name = network.choices().adapter if adapter_name is None else adapter_name
    adapter = network.adapter_named(name)
    if adapter is None:
        raise Refusal("This computer is on no network. Join the Wi-Fi that the phones are on.")
    if settings.KIWF_PHONES == "switch" and adapter != network.adapter_for_phones():
        _refuse_if_taken(adapter)
    # The default route's is not remembered by name, so that it may be a cable next week.
    network.choose(adapter="" if adapter == network.adapters()[0] and adapter_name else name)
    if settings.KIWF_PHONES == "switch":
        network.choose(phones=True)


def keep_phones_out() -> None:
    network.choose(phones=False)
    _reached.clear()


def _refuse_if_taken(adapter: Adapter) -> None:
    try:
        socket.create_server((adapter.ip, settings.KIWF_PORT)).close()
    except OSError as error:
        raise Refusal(
            f"The server cannot listen at {adapter.url}. "
            "Close the program that does, or start the server with another --port."
        ) from error
