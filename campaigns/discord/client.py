"""The HTTP client: one request to a webhook, and what its response means."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from importlib.metadata import version

import httpx
from django.conf import settings

from campaigns.discord.addresses import allowed, versioned

TIMEOUT_SECONDS = 10
_MAX_WAIT_SECONDS = 24 * 60 * 60
_MAX_RESPONSE_BYTES = 16_384
_SUPPRESS_EMBEDS = 1 << 2
_NEEDS_A_THREAD = 220001


class Outcome(Enum):
    SENT = auto()
    LIMITED = auto()
    # Worth trying again.
    FAILED = auto()
    # This text will never be taken, though other text may be.
    REFUSED = auto()
    # Nothing will be taken at this address.
    STOPPED = auto()


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    # Our own words: an exception's or a server's might quote the address.
    reason: str = ""
    # The seconds that Discord asks us to wait, and whether that holds for all its webhooks.
    wait: float = 0
    is_global: bool = False


def new_client() -> httpx.AsyncClient:
    # Discord may block any other form. A laptop has no address to give.
    agent = f"DiscordBot ({settings.KIWF_URL or 'kiwf-table'}, {version('kiwf-table')})"
    headers = {"User-Agent": agent, "Accept-Encoding": "identity"}
    return httpx.AsyncClient(headers=headers, follow_redirects=False, trust_env=False, timeout=None)


async def post(client: httpx.AsyncClient, address: str, text: str) -> Reply:
    # The host may have withdrawn its permission since the address was saved.
    if not allowed(address):
        return Reply(Outcome.STOPPED, "This server no longer allows that address.")
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    # Without `wait`, Discord reports success even for a message that it did not keep.
    url = httpx.URL(versioned(address)).copy_add_param("wait", "true")
    try:
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            client.stream("POST", url, json=message) as response,
        ):
            return _interpret(response, await _details(response))
    except (httpx.HTTPError, TimeoutError):
        return Reply(Outcome.FAILED, "Discord could not be reached.")


async def _details(response: httpx.Response) -> dict[str, object]:
    body = b""
    # The status alone says whether the message arrived.
    with suppress(httpx.HTTPError, ValueError, RecursionError):
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > _MAX_RESPONSE_BYTES:
                return {}
        if isinstance(details := json.loads(body), dict):
            return details
    return {}


def _interpret(response: httpx.Response, details: dict[str, object]) -> Reply:
    status, headers = response.status_code, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return Reply(Outcome.SENT, wait=wait)
    wait = max(wait, _seconds(details.get("retry_after")) or _seconds(headers.get("Retry-After")))
    if status == 429 and wait:
        is_global = details.get("global") is True or "X-RateLimit-Global" in headers
        return Reply(Outcome.LIMITED, wait=wait, is_global=is_global)
    if status >= 500 or status in (408, 429):
        return Reply(Outcome.FAILED, f"Discord is having trouble ({status}).", wait)
    if status == 400 and details.get("code") == _NEEDS_A_THREAD:
        reason = "That channel is a forum. Add ?thread_id= and a post’s id to the address."
        return Reply(Outcome.STOPPED, reason)
    if status == 400:
        return Reply(Outcome.REFUSED, "Discord refused an entry (400), so it was left out.", wait)
    if status == 404:
        reason = "Discord has no such webhook (404). It may have been deleted."
        return Reply(Outcome.STOPPED, reason)
    if response.is_redirect:
        return Reply(Outcome.STOPPED, f"That address leads on to another ({status}).")
    return Reply(Outcome.STOPPED, f"Discord does not accept that address ({status}).")


def _seconds(given: object) -> float:
    try:
        seconds = float(str(given))
    except ValueError:
        return 0
    return min(seconds, _MAX_WAIT_SECONDS) if seconds > 0 else 0
