"""Reading an adventure from a file: plain Markdown, a zip, or a generated dungeon."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import PurePosixPath
from typing import TypeVar
from urllib.parse import unquote

from pydantic import BaseModel, ValidationError

from campaigns.adventures.document.outline import Outline, check_length, outline_of
from campaigns.adventures.files import dungeon
from campaigns.adventures.files.dialects import as_plain_markdown, embedded_pictures
from campaigns.adventures.files.dungeon_drawing import draw_dungeon
from campaigns.adventures.files.manifest import (
    FORMAT,
    TEXT_FILE,
    VERSION,
    Manifest,
)
from campaigns.web.zips import MANIFEST, Damaged, Oversized, ZipReader, parse_json
from rules.refusal import Refusal
from rules.words import counted, listed
from sheets.imports import limits
from sheets.imports.text import decode

M = TypeVar("M", bound=BaseModel)

MAX_BYTES = 50 * 1024 * 1024
MAX_PICTURES = 300
TOO_LARGE = f"An adventure’s file can be at most {MAX_BYTES // 2**20} MB."
# `![caption](file)`, or Obsidian's `![[file]]`.
PICTURE = re.compile(
    r"!\[(?P<caption>[^\[\]\n]*)\]\(<?(?P<file>[^()<>\n\"]+?)>?(?: \"[^\"\n]*\")?\)"
    r"|!\[\[(?P<embedded>[^\[\]|\n]+\.\w{3,4})(?:\|[^\[\]\n]*)?\]\]"
)
# It may stand in a fence, as a chat gives it, or under a line of comment.
_JSON = re.compile(r'(?:(?:```\w*|//.*|#.*)\n+){1,2}(?=\{\s*")|(?=\{\s*["}]|\[\s*[{"])')


@dataclass(frozen=True)
class AdventureFile:
    text: str
    outline: Outline
    manifest: Manifest = field(default_factory=Manifest)
    # Pictures and maps, by the names that the text and the manifest give them.
    files: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def picture_files(self) -> list[str]:
        named = (*pictures_in(self.text), *_pictures_of_things(self.manifest))
        return [name for name in dict.fromkeys(named) if name in self.files]

    @property
    def problems(self) -> list[str]:
        """They do not stand in the way."""
        found = []
        if not any(part.is_place for part in self.outline.parts):
            found.append("It has no places. Give each one a heading, such as “## 1. Gate”.")
        if missing := [name for name in pictures_in(self.text) if name not in self.files]:
            named = listed([*missing[:3], *[f"{len(missing) - 3} more"] * bool(missing[3:])])
            found.append(f"The file lacks {counted(len(missing), 'picture')}: {named}.")
        return found


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(TOO_LARGE)


def picture_name(found: re.Match[str]) -> str:
    return unquote(found["file"] or found["embedded"]).strip()[:300]


def pictures_in(text: str) -> list[str]:
    return list(dict.fromkeys(map(picture_name, PICTURE.finditer(text))))


def read_adventure(data: bytes) -> AdventureFile:
    check_size(len(data))
    if data.startswith(b"PK"):
        return _from_zip(ZipReader(BytesIO(data), max_line_bytes=0))
    text = _text(data)
    if found := _JSON.match(text):
        return _from_dungeon(parse_json(text[found.end() :].removesuffix("```").encode(), "it"))
    text, files = _markdown(text)
    return AdventureFile(text, outline_of(text), files=files)


def read_words(data: bytes) -> AdventureFile:
    """For a preview. Each picture is there by name, and empty."""
    file = read_adventure(data)
    return replace(file, files=dict.fromkeys(file.files, b""))


def _text(data: bytes) -> str:
    limits.check_size(len(data))
    if not (text := decode(data, fences=True).strip()):
        raise Refusal("That file is empty.")
    return text


def _markdown(text: str) -> tuple[str, dict[str, bytes]]:
    text, files = embedded_pictures(text)
    check_length(text)
    _refuse_if_too_many(len(files))
    return as_plain_markdown(text), files


def _refuse_if_too_many(pictures: int) -> None:
    if pictures > MAX_PICTURES:
        raise Refusal(f"An adventure’s file holds at most {MAX_PICTURES} pictures and maps.")


def _validated(model: type[M], value: object, what: str) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        at = ".".join(map(str, first["loc"]))[:100]
        why = first["msg"].removeprefix("Value error, ")[:200]
        raise Refusal(f"{what} cannot be read: {f'at {at}, ' * bool(at)}{why}.") from error


def _from_dungeon(value: object) -> AdventureFile:
    if not (isinstance(value, dict) and "rects" in value):
        raise Refusal("That is JSON, but not a dungeon from One Page Dungeon: it has no “rects”.")
    found = _validated(dungeon.Dungeon, value, "That dungeon")
    text = dungeon.text_of(found)
    outline = outline_of(text)
    manifest = _validated(
        Manifest, {"maps": [map_of(found, outline.title or "Dungeon")]}, "That dungeon"
    )
    return AdventureFile(text, outline, manifest, {"map": draw_dungeon(found)})


def map_of(found: dungeon.Dungeon, name: str) -> dict[str, object]:
    """As the manifest lists it."""
    areas = [{"points": points, "place": place} for points, place in dungeon.areas_of(found)]
    return {"name": name, "file": "map", "areas": areas}


def _from_zip(packed: ZipReader) -> AdventureFile:
    if sum(packed.sizes.values()) > 2 * MAX_BYTES:
        raise Oversized(f"it unpacks to more than {2 * MAX_BYTES // 2**20} MB")
    # It may have been unpacked and packed again, in a folder and with a Mac's own files.
    paths = {name: PurePosixPath(name.replace("\\", "/")) for name in packed.sizes}
    paths = {name: path for name, path in paths.items() if not path.name.startswith(".")}
    by_name = {path.name.casefold(): name for name, path in paths.items()}
    manifest = _manifest(packed, by_name[MANIFEST]) if MANIFEST in by_name else Manifest()
    texts = [name for name, path in paths.items() if path.suffix.lower() in (".md", ".markdown")]
    if len(texts) != 1 and TEXT_FILE not in by_name:
        held = f"{len(texts):,} Markdown files" if texts else "no Markdown file"
        raise Refusal(f"That zip holds {held}. An adventure is one, with its pictures beside it.")
    written = packed.read(by_name.get(TEXT_FILE) or texts[0], max_bytes=limits.MAX_BYTES)
    text, files = _markdown(_text(written))

    def find(wanted: str) -> str | None:
        whole = (name for name, path in paths.items() if f"/{path}".endswith(f"/{wanted}"))
        return next(whole, None) or by_name.get(PurePosixPath(wanted).name.casefold())

    needed = [*(one.file for one in manifest.maps), *_pictures_of_things(manifest)]
    wanted = {*needed, *pictures_in(text)}
    _refuse_if_too_many(len(wanted))
    files |= {name: packed.read(at, max_bytes=MAX_BYTES) for name in wanted if (at := find(name))}
    if missing := [name for name in needed if name not in files]:
        raise Damaged(f"{missing[0]} is missing")
    return AdventureFile(text, outline_of(text), manifest, files)


def _manifest(packed: ZipReader, name: str) -> Manifest:
    value = parse_json(packed.read(name, max_bytes=limits.MAX_BYTES), MANIFEST)
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise Refusal("That zip is not an adventure. A campaign’s is imported on the home page.")
    if isinstance(value.get("version"), int) and value["version"] > VERSION:
        raise Refusal("That was made by a newer release of KIWF Table. Upgrade the server.")
    return _validated(Manifest, value, f"Its {MANIFEST}")


def _pictures_of_things(manifest: Manifest) -> Iterator[str]:
    yield from (card.picture for card in manifest.cards if card.picture)
    yield from (one.file for page in manifest.pages for one in page.pictures)
