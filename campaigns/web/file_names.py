"""Turning names into file names that every system and Obsidian accept."""

import re
import unicodedata
from collections import Counter

_MAX_BYTES = 150
# What a file system forbids, or Obsidian reads as part of a link, becomes its fullwidth form.
_FULLWIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in '\\/:*?"<>|#^[]%`'}
_DEVICE = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?=\s*(\.|$))", re.IGNORECASE)
# Obsidian would take these for the file's extension.
_EXTENSION = re.compile(r"\.(?=\w{1,6}$)")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def file_name(name: str) -> str:
    name = " ".join(_INVISIBLE.sub(" ", unicodedata.normalize("NFC", name)).split())
    name = name.translate(_FULLWIDTH).encode()[:_MAX_BYTES].decode(errors="ignore").strip(". ")
    return _DEVICE.sub(r"\1_", _EXTENSION.sub("．", name)) or "Untitled"


class FileNames:
    """Unique names, even across folders and on a case-insensitive file system."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._tries: Counter[str] = Counter()

    def claim(self, name: str) -> str:
        plain = found = file_name(name)
        while found.casefold() in self._taken:
            self._tries[plain.casefold()] += 1
            found = f"{plain} ({self._tries[plain.casefold()] + 1})"
        self._taken.add(found.casefold())
        return found
