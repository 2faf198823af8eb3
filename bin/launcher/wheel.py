"""A smoke test: the wheel, installed away from the checkout, must serve styled pages."""

import os
import re
import socket
import subprocess
import tempfile
import time
from html.parser import HTMLParser
from pathlib import Path, PurePosixPath
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

from launcher import processes, pythons
from launcher.messages import SetupError
from launcher.virtualenv import CHECKOUT, PIP, REQUIREMENTS

STYLESHEET, SCRIPT, FONT = "text/css", "text/javascript", "font/woff2"
_BY_SUFFIX = {".css": STYLESHEET, ".js": SCRIPT, ".woff2": FONT, ".svg": "image/svg+xml"}
_CSS_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\)""")


def run(arguments: list[str]) -> int:
    """On the versions of Python that are named, or else the oldest and the newest."""
    for version in arguments or pythons.oldest_and_newest():
        if python := pythons.find_or_install(version):
            print(f"On Python {version}", flush=True)
            _check(python)
        elif os.environ.get("CI") == "true":
            raise SetupError(f"Python {version} is missing, and nothing may be skipped in CI.")
        else:
            print(f"Skipped: the wheel on Python {version}, which is missing.", flush=True)
    return 0


def _check(python: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="kiwf-wheel-") as scratch:
        kiwf = _install(python, Path(scratch) / "venv")
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        env["KIWF_DATA"] = f"{scratch}/data"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [str(kiwf), "serve", "--demo", "--port", str(port)]
        with processes.started(command, env=env, cwd=scratch) as server:
            _wait_until_healthy(server, f"http://127.0.0.1:{port}/healthz")
            for address in check_landing_page(f"http://127.0.0.1:{port}/"):
                print(f"200 {address}", flush=True)
            # The landing page needs no script, but every table needs this one.
            fetch(f"http://127.0.0.1:{port}/static/vendor/htmx/htmx.min.js", SCRIPT)


def _install(python: Path, folder: Path) -> Path:
    """Pip builds the wheel from the checkout and installs it, in processes of its own."""
    if processes.run([python, "-m", "venv", folder]):
        raise SetupError(f"{python} could not make an environment.")
    pip = [folder / "bin" / "python", *PIP[1:], "--no-input", "install", "--no-compile"]
    # The lock only constrains, so that a dependency which the wheel fails to declare is missed.
    if processes.run([*pip, "-c", REQUIREMENTS / "run.txt", CHECKOUT], start_new_session=True):
        raise SetupError("It did not build or install.")
    return folder / "bin" / "kiwf"


def _wait_until_healthy(server: subprocess.Popen[bytes], address: str) -> None:
    deadline = time.monotonic() + 120
    while server.poll() is None:
        try:
            fetch(address)
        except SetupError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)
        else:
            return
    raise SetupError(f"kiwf serve ended with status {server.returncode} before it was ready.")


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
    """Fetches the page and the stylesheets, scripts and fonts it links. Returns each URL."""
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
