"""Reading the host's environment variables. A mistyped one stops the server, and says why."""

import os
from ipaddress import ip_network
from typing import Any
from urllib.parse import urlsplit

import environ

from rules.refusal import Refusal
from rules.words import listed


def one_of(name: str, choices: tuple[str, ...], *, default: str) -> str:
    value = os.environ.get(name, "").strip().lower() or default
    if value not in choices:
        raise Refusal(f"{name} must be {listed(choices, 'or')}.")
    return value


def whole_number(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal():
        raise Refusal(f"{name} must be a whole number, such as {default}.")
    return int(value)


def origin(name: str) -> str:
    """Written as a browser writes its Origin header, or empty if the variable is."""
    value = os.environ.get(name, "").strip().rstrip("/").lower()
    if not value:
        return ""
    refusal = Refusal(f"{name} must be a scheme and host alone, such as https://table.example.org.")
    try:
        parts = urlsplit(value)
        port = parts.port
    except ValueError as error:
        raise refusal from error
    usual = {"http": 80, "https": 443}.get(parts.scheme)
    more = parts.path or parts.query or parts.fragment or "@" in parts.netloc
    if more or not (usual and parts.hostname and value.isascii()):
        raise refusal
    return value.removesuffix(f":{port}") if port == usual else value


def postgresql(name: str) -> dict[str, Any]:
    """Django's settings for it, or none if the variable is empty. No refusal quotes a password."""
    url = os.environ.get(name, "").strip()
    if not url:
        return {}
    if not url.startswith(("postgres://", "postgresql://")):
        raise Refusal(f"{name} must begin with postgresql://. Leave it unset for SQLite.")
    try:
        return dict(environ.Env.db_url_config(url))
    except ValueError:
        example = "postgresql://user:password@host:5432/name"
        raise Refusal(f"{name} must look like {example}, with any / written as %2F.") from None


def networks(name: str, default: str) -> list[str]:
    written = filter(None, map(str.strip, (os.environ.get(name) or default).split(",")))
    try:
        return [str(ip_network(one, strict=False)) for one in written]
    except ValueError as error:
        example = "10.0.0.5,172.16.0.0/12"
        raise Refusal(f"{name} must list addresses or networks, such as {example}.") from error
