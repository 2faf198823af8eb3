"""Any file as documents. Its format is told from what is in it, whatever it is called."""

import re
from base64 import b64decode
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

from rules.refusal import Refusal
from rules.words import counted
from sheets.imports import limits
from sheets.imports.document import Document, ImportFile
from sheets.imports.formats import delimited, values
from sheets.imports.formats.dialects import embedded_pictures
from sheets.imports.formats.html_markup import is_html
from sheets.imports.formats.markdown import RULE, read_html, read_markdown
from sheets.imports.formats.structured import read_structured
from sheets.imports.formats.workbook import is_workbook, read_workbook
from sheets.imports.result import Location, quoted
from sheets.imports.text import decode, normalize_text
from sheets.zips import ZipReader

_UNSUPPORTED = (
    (b"\xd0\xcf\x11\xe0", "That is an old or locked Office file. Save it as XLSX or CSV."),
    (b"%PDF", "That is a PDF. Copy the text out of it and paste that."),
    (b"{\\rtf", "That is rich text. Copy the text out of it and paste that."),
    (b"\x1f\x8b", "That file is compressed. Unpack it first."),
)
_NOTES = (".md", ".markdown")
_OTHER_TEXTS = (".txt", ".csv", ".tsv", ".json", ".db", ".yml", ".yaml", ".html", ".htm")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic", ".bmp")
# As a chat program gives a file, perhaps with a few words around it.
_FENCED = re.compile(r"[^`#|\"]{0,500}^```(?!statblock)\w*\n(.*?)\n```[^`]{0,500}", re.S | re.M)
_WEB_PAGE = re.compile(r"\s*<(?:!|\?xml|html|head|body|meta|table|h[1-6]|[uo]l|div|p\b)", re.I)
_YAML = re.compile(r"\A(?:#.*\n|---\n)*(?:\w+:\n)? *- \w+: .*\n +\w+:|^(?:system|results):$", re.M)


def read_file(data: bytes) -> ImportFile:
    file = ImportFile()
    if data.startswith(b"PK"):
        limits.check_size(len(data), "That zip", limits.MAX_ZIP_BYTES)
        packed = ZipReader(BytesIO(data), max_line_bytes=0)
        if "word/document.xml" in packed.sizes:
            raise Refusal("That is a Word file. Copy the text out of it and paste that.")
        if is_workbook(packed.sizes):
            limits.check_size(len(data))
            read_workbook(data, file)
        else:
            _read_folder(packed, file)
    else:
        limits.check_size(len(data))
        for start, sentence in _UNSUPPORTED:
            if data.startswith(start):
                raise Refusal(sentence)
        file.documents = _documents(decode(data), file, saved=True)
    return _checked(file)


def read_typed(text: str) -> ImportFile:
    """What was typed or pasted into an editor."""
    limits.check_size(len(text))
    file = ImportFile()
    file.documents = _documents(normalize_text(text), file, saved=False)
    return _checked(file)


def _checked(file: ImportFile) -> ImportFile:
    for line in (line for one in file.documents for line in one.lines() if line.text.unclosed):
        start = quoted(line.text.secret)
        file.warn(line.location, f"A secret is never closed, so all from {start} on is secret.")
    return file


def _documents(text: str, file: ImportFile, sheet: str = "", *, saved: bool) -> list[Document]:
    if fenced := _FENCED.fullmatch(text):
        text = "\n" * text.count("\n", 0, fenced.start(1)) + fenced[1]
    if values.is_json(text):
        return list(read_structured(values.parse_json(text)))
    if _YAML.search(text) and isinstance(value := values.parse_yaml(text), dict | list):
        return list(read_structured(value))
    if _WEB_PAGE.match(text) and is_html(text) and not re.search(r"^(?:#+ |\|)", text, re.M):
        return [read_html(text, sheet=sheet)]
    limits.check_rows(text.count("\n"), limits.MAX_LINES)
    lines = text.rstrip().split("\n")
    separator = None if text.startswith("---\n") else delimited.separator_of(lines)
    ruled = separator in (None, "|", "  ") and any(map(RULE.fullmatch, lines))
    if separator and not ruled:
        return [Document([delimited.read_delimited(lines, separator, file, sheet)])]
    if saved and not re.search(r"^#+ |^---$", text, re.M):
        text = "\n".join(map(delimited.unquoted, lines))
    return [_note(text, file, sheet)]


def _note(text: str, file: ImportFile, sheet: str) -> Document:
    text, pictures = embedded_pictures(text)
    file.pictures |= {name: partial(b64decode, data) for name, data in pictures.items()}
    return read_markdown(text, sheet=sheet)


def _read_folder(packed: ZipReader, file: ImportFile) -> None:
    """A vault of notes. If it has none, its other files of text."""
    packed.check_unpacked(4 * limits.MAX_ZIP_BYTES)
    paths = _paths(packed)
    by_suffix = [(name, path, path.suffix.lower()) for name, path in paths.items()]
    wanted = _NOTES if any(suffix in _NOTES for *_, suffix in by_suffix) else _OTHER_TEXTS
    texts = {name: path for name, path, suffix in by_suffix if suffix in wanted}
    limits.check_rows(len(texts))
    limits.check_size(sum(packed.sizes[name] for name in texts), "The text in that zip")
    read = partial(packed.read, max_bytes=limits.MAX_ZIP_BYTES)
    file.pictures = {str(p): partial(read, n) for n, p, suffix in by_suffix if suffix in _PICTURES}
    if others := [str(p) for _, p, suffix in by_suffix if suffix not in (*wanted, *_PICTURES)]:
        file.warn(Location(), f"Left out: {counted(len(others), 'file')}, as {quoted(others[0])}.")
    lines = 0
    for name, path in sorted(texts.items(), key=lambda pair: str(pair[1]).casefold()):
        sheet, folder = path.stem * (len(texts) > 1), "/".join(path.parts[:-1])
        try:
            text = decode(read(name))
            if wanted is _NOTES:
                found = [_note(text, file, sheet)]
            else:
                found = _documents(text, file, sheet, saved=True)
        except Refusal as refusal:
            raise Refusal(f"In {quoted(str(path))}: {refusal.sentence}") from refusal
        lines += text.count("\n") * (wanted is _NOTES)
        limits.check_rows(lines, limits.MAX_LINES)
        file.documents += (
            replace(one, name=one.name or path.stem, folder=one.folder or folder) for one in found
        )


def _paths(packed: ZipReader) -> dict[str, PurePosixPath]:
    """Each file's path, without the folders that hold them all, or a program's own files."""
    paths = {
        name: PurePosixPath(decode(packed.stored_name(name)).replace("\\", "/").lstrip("/"))
        for name in packed.sizes
        if not name.endswith(("/", "\\"))
    }
    paths = {
        name: path
        for name, path in paths.items()
        if path.parts and not any(part.startswith((".", "__MACOSX")) for part in path.parts)
    }
    tops = {path.parts[0] if path.parts[1:] else "" for path in paths.values()}
    if len(tops) == 1 and (top := tops.pop()):
        return {name: path.relative_to(top) for name, path in paths.items()}
    return paths
