"""Every address, taken from the URL map so that new routes are covered."""

import re

from django.urls import URLResolver, get_resolver

_CAMPAIGN = "/c/{campaign}"


def _routes(patterns, prefix):
    for pattern in patterns:
        route = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns, route)
        else:
            yield route


def all_routes():
    """Each as a template, such as `/c/{campaign}/cards/{card}`."""
    return sorted(set(_routes(get_resolver().url_patterns, "/")))


def blanks_in(route):
    return re.findall(r"\{(\w+)\}", route)


def campaign_paths(**values):
    """Paths below the campaign's root. A list gives one path for each of its values."""
    for route in _routes(get_resolver().url_patterns, "/"):
        if route.startswith(_CAMPAIGN):
            paths = [route.removeprefix(_CAMPAIGN)]
            for name in blanks_in(paths[0]):
                choices = values.get(name, ["unknown"])
                paths = [p.replace(f"{{{name}}}", str(value)) for p in paths for value in choices]
            yield from paths
