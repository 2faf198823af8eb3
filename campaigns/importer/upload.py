"""What the import form holds: a file just chosen, one carried from the last page, or a paste."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from pathlib import PurePath

from django.http import HttpRequest

from campaigns.importer.kinds import Kind, kinds_of
from rules.game import AnyGame
from rules.refusal import Refusal
from sheets.imports import limits
from sheets.imports.text import normalize_text

_COLUMN = "column."
# Without scripts a browser forgets the file, so it rides in a field, if Django will take it back.
_MAX_CARRIED = 2_000_000


@dataclass(frozen=True)
class Upload:
    kind: Kind
    text: str = ""
    file: bytes = b""
    file_name: str = ""
    columns: tuple[tuple[str, str], ...] = ()

    @property
    def data(self) -> bytes:
        return self.file if self.file_name else self.text.encode(errors="replace")

    @property
    def title(self) -> str:
        """A name for a table that has none."""
        words = " ".join(PurePath(self.file_name).stem.replace("_", " ").replace("-", " ").split())
        return (words[:1].upper() + words[1:])[:80]

    @property
    def mark(self) -> str:
        """Tells whether this is still what the preview showed."""
        return f"{self.kind}-{zlib.crc32(self.data):x}"

    @property
    def carried(self) -> str:
        packed = b64encode(zlib.compress(self.file)).decode() if self.file_name else ""
        return packed if len(packed) <= _MAX_CARRIED else ""


def as_typed(request: HttpRequest, game: AnyGame) -> Upload:
    asked = request.POST.get("kind") or request.GET.get("kind")
    kind = next((kind for kind in kinds_of(game) if kind == asked), kinds_of(game)[0])
    chosen = ((name, request.POST[name]) for name in request.POST if name.startswith(_COLUMN))
    columns = tuple((name.removeprefix(_COLUMN), str(role)) for name, role in chosen)
    return Upload(kind, request.POST.get("text", ""), columns=columns)


def with_file(request: HttpRequest, typed: Upload) -> Upload:
    if sent := request.FILES.get("file"):
        limits.check_size(sent.size or 0, "That file")
        return replace(typed, file=sent.read(), file_name=normalize_text(sent.name or "") or "file")
    carried = request.POST.get("carried")
    if not carried or typed.text.strip():
        return typed
    try:
        file = zlib.decompressobj().decompress(b64decode(carried), limits.MAX_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise Refusal("Choose the file again.") from error
    return replace(
        typed, file=file, file_name=normalize_text(request.POST.get("file_name", "file"))
    )
