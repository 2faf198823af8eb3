"""Decoding and normalizing imported text."""

import re
import unicodedata

import chardet

from rules.refusal import Refusal

_UNSUPPORTED_FORMATS = (
    (b"\xd0\xcf\x11\xe0", "That is an old or locked Office file. Save it as XLSX or CSV."),
    (b"%PDF", "That is a PDF. Copy the text out of it and paste that."),
    (b"{\\rtf", "That is rich text. Copy the text out of it and paste that."),
    (b"\x1f\x8b", "That file is compressed. Unpack it first."),
)
_NOT_TEXT = "That is not text or a spreadsheet. Bring CSV, TSV, XLSX, Markdown or JSON."
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
_LINE_ENDS = re.compile("\r\r\n|\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Text copied from a terminal has these.
_ANSI_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)


def decode(data: bytes, *, fences: bool = False) -> str:
    """With `fences`, those around code are kept."""
    for start, sentence in _UNSUPPORTED_FORMATS:
        if data.startswith(start):
            raise Refusal(sentence)
    encoding = chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    if encoding is None:
        raise Refusal(_NOT_TEXT)
    text = normalize_text(data.decode(encoding, "replace"))
    # Chat programs wrap a table in fences. In a file of quoted cells they may be a cell's own text.
    return text if fences or text.startswith('"') else _FENCE.sub("", text)


def normalize_text(text: str) -> str:
    """NFC with Unix line ends, and no control characters or lone surrogates."""
    text = _LINE_ENDS.sub("\n", _ANSI_COLOURS.sub("", text))
    return unicodedata.normalize("NFC", _CONTROL_CHARACTERS.sub("", text))
