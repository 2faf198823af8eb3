"""Digests, by which a page tells its stream or a poll what it already shows.

They are the same in every process and after a restart. Only what the viewer may read goes into
one, so none betrays a secret.
"""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest

from campaigns.engine.viewer import Viewer, once_per_viewer
from campaigns.live.selectors import authors


def digest_of(described: bytes) -> str:
    return blake2b(described, digest_size=8, salt=_release()).hexdigest()


@cache
def _release() -> bytes:
    """Of whatever turns a view into a page, so that an upgrade reloads those that are open."""
    folders = (settings.ASSETS / "templates", settings.ASSETS / "static", Path(__file__).parent)
    files = (file for folder in folders for file in sorted(folder.rglob("*.*")))
    kinds = (".html", ".jinja", ".css", ".js", ".py")
    sources = (file.read_bytes() for file in files if file.suffix in kinds)
    return blake2b(b"".join(sources), digest_size=16).digest()


def release_digest() -> str:
    return digest_of(b"")


def is_outdated(request: HttpRequest) -> bool:
    """Whether a page that another release drew is asking. Its styles would not fit a push."""
    return "Referer" in request.headers and request.GET.get("release") != release_digest()


def log_digest(viewer: Viewer, newest: str) -> str:
    """An entry changes only with a later one that the same people read, or with its authors."""
    return digest_of(f"{newest} {viewer.member.account_id} {viewer.referee}".encode())


@once_per_viewer
def authors_digest(viewer: Viewer) -> str:
    return digest_of(authors(viewer).encode())


def joined(panels: Iterable[str], viewer: Viewer, newest: str) -> str:
    """`newest` is the id of the last entry that the viewer can read, and so counts no others."""
    return ".".join((*panels, authors_digest(viewer), log_digest(viewer, newest), newest))


def newest_in(shown: str, viewer: Viewer) -> str | None:
    """None if that log was drawn for another reader or role, or by another release."""
    newest = shown.rpartition(".")[2]
    return newest if log_digest(viewer, newest) in shown else None
