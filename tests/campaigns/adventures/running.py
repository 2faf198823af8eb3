"""Ways to write, read and look at adventures and maps, as one of the cast."""

import io
from base64 import b64encode
from pathlib import Path

from PIL import Image, ImageDraw

from campaigns.adventures.selectors import reading
from campaigns.adventures.selectors.adventures import find_adventure, find_place
from campaigns.adventures.selectors.facts import adventure_facts, blocks_in
from campaigns.adventures.selectors.parts import Action

SAMPLES = Path(__file__).with_name("samples")
BARROW = (SAMPLES / "salt-barrow.md").read_text(encoding="utf-8")
GREEN, MAGENTA = (0, 200, 0), (255, 0, 255)
LEFT, RIGHT = [[0, 0], [0.5, 1]], [[0.5, 0], [1, 1]]


def write(person, text):
    return person.do("write_adventure", text=text)["adventure"]


def facts_of(person, adventure):
    return adventure_facts(person.viewer, find_adventure(person.viewer, adventure))


def places_of(person, adventure):
    return [place.id for place in facts_of(person, adventure).places]


def blocks_of(person, place):
    return [block.id for block in blocks_in(person.viewer, *find_place(person.viewer, place))]


def actions(person, adventure, *kinds):
    """Those on the adventure's first page."""
    parts = reading.document(person.viewer, adventure, "").parts
    found = (piece for part in parts for piece in part.pieces if isinstance(piece, Action))
    return [action for action in found if action.kind in kinds]


def press(person, tap, **more):
    return person.do(tap.command, **dict(tap.args), **more)


def encoded(picture, kind="PNG"):
    file = io.BytesIO()
    picture.save(file, kind)
    return b64encode(file.getvalue()).decode()


def two_halves(width=400, height=200):
    """Green on the left, and magenta on the right."""
    picture = Image.new("RGB", (width, height), GREEN)
    ImageDraw.Draw(picture).rectangle((width // 2, 0, width, height), MAGENTA)
    return picture


def opened(response):
    assert response.status_code == 200, response.text
    return Image.open(io.BytesIO(response.content)).convert("RGB")


def shows(picture, colour):
    """Whether any pixel is even a quarter of the way from the other half's colour to this."""
    red, green, blue = (band.getextrema()[1] for band in picture.split())
    return min(red, blue) > 80 if colour == MAGENTA else green > 80


def import_file(person, data, **more):
    return person.do("import_file", kind="adventure", file=b64encode(data).decode(), **more)
