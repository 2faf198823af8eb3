"""Re-encoding an uploaded picture as WebP, which keeps only its pixels."""

from collections.abc import Callable
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from rules.refusal import Refusal
from sheets.models import Picture

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 25_000_000
MAX_SIDE = 1600
PORTRAIT_SIDE = 512
TOO_LARGE = f"A picture can be at most {MAX_BYTES // 2**20} MB."
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_TOO_MANY_PIXELS = f"A picture can have at most {MAX_PIXELS // 10**6} million pixels."
# By Exif's orientation. `ImageOps.exif_transpose` rewrites the other tags, and fails on odd ones.
_ORIENTATIONS: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def check_picture_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(TOO_LARGE, field="picture")


def picture_from(upload: bytes, deck: str, as_portrait: bool = False) -> Picture:
    """An unsaved `Picture`."""
    check_picture_size(len(upload))
    pixels = decode_picture(upload, MAX_SIDE, _check_pixels)
    if as_portrait:
        side = min(*pixels.size, PORTRAIT_SIDE)
        # In a tall picture, the face is more often above the middle.
        pixels = ImageOps.fit(pixels, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    return encode_picture(pixels, deck)


def _check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Refusal(_TOO_MANY_PIXELS, field="picture")


def encode_picture(pixels: Image.Image, deck: str) -> Picture:
    webp = BytesIO()
    pixels.save(webp, "WEBP", quality=82, method=2)
    return Picture(deck_id=deck, webp=webp.getvalue(), width=pixels.width, height=pixels.height)


def decode_picture(upload: bytes, side: int, check: Callable[[int, int], None]) -> Image.Image:
    """Upright, and no larger than `side`. `check` is given its size, and refuses a large one."""
    try:
        return _decode(upload, side, check)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        check(10**6, 10**6)
        raise Refusal(_TOO_MANY_PIXELS, field="picture") from error
    except (OSError, ValueError, SyntaxError) as error:
        sentence = "That could not be read as a PNG, JPEG, GIF or WebP picture."
        raise Refusal(sentence, field="picture") from error


def _decode(upload: bytes, side: int, check: Callable[[int, int], None]) -> Image.Image:
    with Image.open(BytesIO(upload), formats=_FORMATS) as opened:
        # Only the header has been read so far.
        check(*opened.size)
        opened.draft("RGB", (side, side))
        opened.load()
        turn = _ORIENTATIONS.get(opened.getexif().get(ExifTags.Base.Orientation))
        upright = opened.copy() if turn is None else opened.transpose(turn)
    if upright.mode.startswith("I"):
        # Sixteen-bit grey, which a plain conversion would turn white.
        upright = upright.point(lambda level: level / 256)
    pixels = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    pixels.thumbnail((side, side))
    pixels.info.clear()
    return pixels
