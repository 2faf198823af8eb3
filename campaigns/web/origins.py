"""Reading an address that somebody has typed. The settings use it, so it imports no Django."""

import re
from urllib.parse import urlsplit

_HOST_AND_PORT = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:[0-9]+)?")


def as_origin(typed: str) -> str:
    """As a browser writes its Origin header. More than a scheme and a host is a ValueError."""
    value = typed.strip().rstrip("/").lower()
    scheme, _, rest = value.partition("://")
    usual = {"http": 80, "https": 443}.get(scheme)
    if not (usual and _HOST_AND_PORT.fullmatch(rest)):
        raise ValueError(typed)
    return value.removesuffix(f":{usual}") if urlsplit(value).port == usual else value
