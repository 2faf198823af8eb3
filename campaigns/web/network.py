"""Where others can reach a laptop: its address for phones, and a tunnel's public address.

The owner's choices are kept in the data folder and not in the database, so that restoring a backup
opens no other computer to its network.
"""

import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from threading import RLock

import ifaddr
from cachetools.func import ttl_cache
from django.conf import settings
from pydantic import BaseModel, ValidationError

# Windows cannot replace a file while another thread reads it.
_lock = RLock()


class Choices(BaseModel, frozen=True):
    phones: bool = False
    # By name, since an adapter's address changes with the network. Empty for the default route's.
    adapter: str = ""
    public_url: str = ""


@dataclass(frozen=True)
class Adapter:
    name: str
    ip: str

    @property
    def url(self) -> str:
        return f"http://{self.ip}:{settings.KIWF_PORT}"


def choices() -> Choices:
    try:
        with _lock:
            return Choices.model_validate_json(_file().read_bytes())
    except (OSError, ValidationError):
        return Choices()


def choose(**changes: object) -> None:
    with _lock:
        draft = _file().with_suffix(".new")
        draft.write_bytes(choices().model_copy(update=changes).model_dump_json().encode())
        draft.replace(_file())


def _file() -> Path:
    return Path(settings.KIWF_DATA) / "network.json"


def phones_may_join() -> bool:
    mode = settings.KIWF_PHONES
    return bool(mode == "always" or (mode == "switch" and choices().phones))


def adapter_for_phones() -> Adapter | None:
    """None while phones may not join, or this computer is on no network."""
    return adapter_named(choices().adapter) if phones_may_join() else None


def adapter_named(name: str) -> Adapter | None:
    """Or else the likeliest."""
    return min(adapters(), key=lambda adapter: adapter.name != name, default=None)


def public_url() -> str:
    return settings.KIWF_URL or choices().public_url


@ttl_cache(ttl=2)
def adapters() -> tuple[Adapter, ...]:
    """Likeliest first: the default route's, which no virtual machine's or container's is."""
    found: dict[str, IPv4Address] = {}
    for card in ifaddr.get_adapters():
        for ip in (IPv4Address(one.ip) for one in card.ips if one.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                found[f"{card.nice_name} {ip}" if card.nice_name in found else card.nice_name] = ip
    routed = _address_of_default_route()
    order = sorted(found, key=lambda name: (str(found[name]) != routed, not found[name].is_private))
    return tuple(Adapter(name, str(found[name])) for name in order)


def _address_of_default_route() -> str:
    """Connecting a UDP socket looks the route up and sends nothing. No host has this address."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return ""
