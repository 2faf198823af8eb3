"""Fetching a page with the stylesheets, scripts and fonts that a browser would ask for."""

import re
from html.parser import HTMLParser
from pathlib import PurePosixPath
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

from launcher.messages import SetupError

STYLESHEET, SCRIPT, FONT = "text/css", "text/javascript", "font/woff2"
_BY_SUFFIX = {".css": STYLESHEET, ".js": SCRIPT, ".woff2": FONT, ".svg": "image/svg+xml"}
_CSS_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\)""")


def fetch(address: str, expected_type: str | None = None) -> bytes:
    try:
        # A proxy named in the environment cannot reach this machine's loopback.
        with build_opener(ProxyHandler({})).open(address, timeout=30) as response:
            status, kind = response.status, response.headers.get_content_type()
            body: bytes = response.read()
    except OSError as error:
        raise SetupError(f"{address} failed: {error}") from error
    if status != 200:
        raise SetupError(f"{address} answered {status}.")
    if expected_type and kind != expected_type:
        raise SetupError(f"{address} is {kind}, not {expected_type}.")
    if expected_type and not body.strip():
        raise SetupError(f"{address} is empty.")
    return body


def check_landing_page(page: str) -> list[str]:
    """Every address that was fetched."""
    links = _Links()
    links.feed(fetch(page, "text/html").decode())
    waiting = [(urljoin(page, link), kind) for link, kind in links.found]
    fetched: dict[str, str | None] = {page: "text/html"}
    while waiting:
        address, kind = waiting.pop(0)
        if address in fetched or address.startswith("data:"):
            continue
        if urlsplit(address).netloc != urlsplit(page).netloc:
            raise SetupError(f"{address} is on another host, which a table may not reach.")
        kind = kind or _BY_SUFFIX.get(PurePosixPath(urlsplit(address).path).suffix)
        body = fetch(address, kind)
        fetched[address] = kind
        if kind == STYLESHEET:
            inner = ("".join(quotings) for quotings in _CSS_URL.findall(body.decode()))
            waiting += [(urljoin(address, link), None) for link in inner if link[:1] != "#"]
    for needed in STYLESHEET, FONT:
        if needed not in fetched.values():
            raise SetupError(f"{page} links nothing of the type {needed}.")
    return list(fetched)


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[str, str | None]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "link" and (href := given.get("href")):
            self.found.append((href, STYLESHEET if given.get("rel") == "stylesheet" else None))
        elif tag == "script" and (source := given.get("src")):
            self.found.append((source, SCRIPT))
