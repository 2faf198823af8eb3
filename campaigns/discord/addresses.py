"""The allowlist of webhook URLs, which keeps a referee from aiming the server elsewhere (SSRF)."""

import re
from urllib.parse import urlsplit

from django.conf import settings

_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
    r"/api(?:/v\d{1,2})?/webhooks/(?P<id>\d{1,20})/[\w-]{1,200}",
    re.ASCII,
)
_VERSION = re.compile(r"/api/(?:v\d+/)?")
_ANY_PATH = re.compile(r"(?:/[\w-]{1,200}){1,12}", re.ASCII)
_THREAD = re.compile(r"\?thread_id=\d{1,20}\Z", re.ASCII)


def allowed(address: str) -> bool:
    """Matched whole rather than parsed, so that no client can read another host into it."""
    bare = _THREAD.sub("", address)
    return bool(_DISCORD.fullmatch(bare)) or any(
        bare.startswith(origin) and _ANY_PATH.fullmatch(bare.removeprefix(origin))
        for origin in settings.KIWF_WEBHOOK_ORIGINS
    )


def versioned(address: str) -> str:
    """Discord gives out addresses with no version, and answers those as its deprecated v6."""
    return _VERSION.sub("/api/v10/", address, count=1) if _DISCORD.match(address) else address


def masked(address: str) -> str:
    """Enough to tell two webhooks apart, and too little to post with."""
    known = _DISCORD.match(address)
    path = f"/api/webhooks/{known['id']}" if known else ""
    return f"{urlsplit(address).hostname}{path}/••••••••"


def origin_of(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc}/"
