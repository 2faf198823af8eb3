"""Serving static files, and the CSS and JavaScript bundles, made with no build step.

The stylesheets and scripts are small files of one job each. They are joined here, in name order,
so that a page costs one request for each kind.
"""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from whitenoise.middleware import WhiteNoiseMiddleware

TYPES = {"css": "text/css", "js": "text/javascript"}


@dataclass(frozen=True)
class Bundle:
    body: bytes
    digest: str


def _join(pattern: str) -> Bundle:
    files = sorted(Path(settings.STATIC_ROOT).glob(pattern))
    body = b"\n".join(file.read_bytes() for file in files)
    return Bundle(body, hashlib.sha256(body).hexdigest()[:10])


_cached_join = cache(_join)


def _bundle(kind: str) -> Bundle:
    return (_join if settings.DEBUG else _cached_join)(f"{kind}/*.{kind}")


@require_safe
def bundle(request: HttpRequest, kind: str) -> HttpResponse:
    response = HttpResponse(_bundle(kind).body, content_type=f"{TYPES[kind]}; charset=utf-8")
    patch_cache_control(response, public=True, max_age=365 * 24 * 60 * 60, immutable=True)
    return response


def bundle_addresses(request: HttpRequest) -> dict[str, dict[str, str]]:
    addresses = {kind: f"{reverse(kind)}?v={_bundle(kind).digest}" for kind in TYPES}
    return {"bundle": addresses | {"taps": _cached_join("taps.js").digest}}


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Reads each file whole: they are small, and ASGI warns about WhiteNoise's iterator."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        body = b""
        if found.file:
            with found.file as file:
                body = file.read()
        return HttpResponse(body, status=found.status, headers=dict(found.headers))
