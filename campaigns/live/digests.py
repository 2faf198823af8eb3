"""Digests, by which a page tells its stream what it already shows.

They are the same in every process and after a restart. Only what the viewer may read goes into
one, so none betrays a secret.
"""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path

from django.conf import settings

from campaigns.engine.viewer import Viewer
from campaigns.live.selectors import authors


def digest_of(described: bytes) -> str:
    return blake2b(described, digest_size=8, salt=_release()).hexdigest()


@cache
def _release() -> bytes:
    """Of whatever turns a view into HTML, so that an upgrade redraws the pages that are open."""
    folders = (settings.ASSETS / "templates", Path(__file__).parent)
    files = (file for folder in folders for file in sorted(folder.rglob("*.*")))
    sources = (file.read_bytes() for file in files if file.suffix in (".html", ".jinja", ".py"))
    return blake2b(b"".join(sources), digest_size=16).digest()


def log_digest(viewer: Viewer, newest: str) -> str:
    """An entry changes only with a later one that the same people read, or with its `authors`."""
    return digest_of(f"{newest} {authors(viewer)}".encode())


def joined(panels: Iterable[str], viewer: Viewer, newest: str) -> str:
    return ".".join((*panels, log_digest(viewer, newest)))
