"""Reversing URLs by name, and declaring the routes below a campaign's address."""

from functools import cache
from urllib.parse import urlencode

from django.urls import URLPattern, URLResolver, include, path, reverse


def in_campaign(*routes: URLPattern) -> URLResolver:
    return path("c/<slug:campaign>/", include(list(routes)))


def url_for(route: str, /, *ids: object, **query: object) -> str:
    """Like `reverse` for ids, which need no quoting, but quick enough for thousands of cards."""
    address = _template(route, len(ids)).format(*ids)
    return f"{address}?{urlencode(query)}" if query else address


@cache
def _template(route: str, id_count: int) -> str:
    return reverse(route, args=["BLANK"] * id_count).replace("BLANK", "{}")
