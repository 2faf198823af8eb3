"""Cutting an uploaded map into pictures that are no larger than any others."""

from dataclasses import dataclass

from PIL import Image

from campaigns.adventures.maps.masking import Size, tile_boxes
from campaigns.adventures.maps.shapes import MAX_SIDE
from rules.refusal import Refusal
from sheets import pictures
from sheets.models import Picture

MAX_BYTES = 30 * 1024 * 1024
TOO_LARGE = f"A map can be at most {MAX_BYTES // 2**20} MB."
# Decoding a WebP of the largest size takes four copies of its pixels.
MEMORY = 2 * 1024**3


@dataclass(frozen=True)
class Tiles:
    """Its pictures are not yet saved."""

    size: Size
    overview: Picture
    tiles: tuple[Picture, ...]


def check_map_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(TOO_LARGE, field="picture")


def _check_sides(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        sentence = f"A map can be at most {MAX_SIDE:,} pixels a side. Scale it down."
        raise Refusal(sentence, field="picture")


def tiles_from(upload: bytes, deck: str) -> Tiles:
    check_map_size(len(upload))
    pixels = pictures.decode_picture(upload, MAX_SIDE, _check_sides)
    if pixels.mode == "RGBA":
        pixels, see_through = Image.new("RGB", pixels.size, "white"), pixels
        pixels.paste(see_through, mask=see_through)
    size, boxes = pixels.size, tile_boxes(pixels.size, pictures.MAX_SIDE)
    tiles = [pictures.encode_picture(pixels.crop(box), deck) for box in boxes if boxes[1:]]
    # A sharper filter would reach further across the edge of an area.
    pixels.thumbnail((pictures.MAX_SIDE, pictures.MAX_SIDE), Image.Resampling.BOX, None)
    return Tiles(size, pictures.encode_picture(pixels, deck), tuple(tiles))
