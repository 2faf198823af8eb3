"""From bytes to text, whichever program saved them."""

import codecs
import re
import unicodedata

from rules.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = (
    (b"\xd0\xcf\x11\xe0", "That is an old or locked Office file. Save it as XLSX or CSV."),
    (b"%PDF", "That is a PDF. Copy the text out of it and paste that."),
    (b"{\\rtf", "That is rich text. Copy the text out of it and paste that."),
    (b"\x1f\x8b", "That file is compressed. Unpack it first."),
)
_NOT_TEXT = "That is not text or a spreadsheet. Bring CSV, TSV, XLSX, Markdown or JSON."
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
_LINE_ENDS = re.compile("\r\r\n|\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def decode(data: bytes) -> str:
    for start, sentence in _OTHER_FORMATS:
        if data.startswith(start):
            raise Refusal(sentence)
    try:
        text = _decoded(data)
    except UnicodeError as error:
        raise Refusal(_NOT_TEXT) from error
    sample = _COLOURS.sub("", text[:4000]).rstrip("\0")
    if len(_CONTROLS.findall(sample)) > 2 + len(sample) // 50:
        raise Refusal(_NOT_TEXT)
    text = storable(text)
    # Chat programs wrap a table in fences. In a file of quoted cells they may be a cell's own text.
    return text if text.startswith('"') else _FENCE.sub("", text)


def storable(text: str) -> str:
    """With one kind of line end, and nothing that a page or a database would choke on."""
    text = _LINE_ENDS.sub("\n", _COLOURS.sub("", text))
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) > len(data[:2000]) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    # Byte by byte, because a file that two programs have written to may hold both encodings.
    text = data.decode("utf-8", "surrogateescape")
    return text.translate(_WINDOWS) if _STRAY_BYTE.search(text) else text


_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
