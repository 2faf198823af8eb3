"""The Jinja environment, as the TEMPLATES setting names it."""

import re
from typing import Any

import jinja2

from campaigns.live.widgets import JINJA_GLOBALS
from campaigns.web.routing import url_for
from rules.words import counted, fraction, percent

_INDENT = re.compile(r"\n\s+")


class Environment(jinja2.Environment):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "trim_blocks": True, "undefined": jinja2.StrictUndefined})
        self.globals.update(JINJA_GLOBALS, url=url_for)
        self.globals.update(counted=counted, fraction=fraction, percent=percent)

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Drop the indentation, which would be sent with every one of a sheet's buttons."""
        return _INDENT.sub("\n", source)
