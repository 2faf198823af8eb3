"""Re-encoding an uploaded picture as WebP, which keeps only its pixels."""

from collections.abc import Callable
from functools import cache
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from rules.refusal import Refusal
from sheets.models import Picture

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 25_000_000
# A phone's sensor has 48 or 50 million.
MAX_PHOTO_PIXELS = 52_000_000
MAX_SIDE = 1600
PORTRAIT_SIDE = 512
TOO_LARGE = f"A picture can be at most {MAX_BYTES // 2**20} MB."
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "HEIF")
# A JPEG with a second picture inside, as from an iPhone, opens as MPO.
_PHOTO_FORMATS = ("JPEG", "MPO", "AVIF", "HEIF")
_TOO_MANY_PIXELS = (
    f"A picture can have at most {MAX_PIXELS // 10**6} million pixels, "
    f"or {MAX_PHOTO_PIXELS // 10**6} million as JPEG, HEIC or AVIF."
)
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
    """Upright, and no larger than `side`.

    `check` is given its size, and refuses a large one. A phone's photograph is always taken.
    """
    try:
        return _decode(upload, side, check)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        check(10**6, 10**6)
        raise Refusal(_TOO_MANY_PIXELS, field="picture") from error
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError) as error:
        sentence = "That could not be read as a PNG, JPEG, GIF, WebP, HEIC or AVIF picture."
        raise Refusal(sentence, field="picture") from error


@cache
def _load_decoders() -> None:
    """Only in the process that decodes. Each thread would count against its limit on memory."""
    import pillow_heif
    from PIL import AvifImagePlugin

    pillow_heif.register_heif_opener(decode_threads=1, depth_images=False, aux_images=False)
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1


def _decode(upload: bytes, side: int, check: Callable[[int, int], None]) -> Image.Image:
    _load_decoders()
    with Image.open(BytesIO(upload), formats=_FORMATS) as opened:
        # Only the header has been read so far.
        if opened.format not in _PHOTO_FORMATS or opened.width * opened.height > MAX_PHOTO_PIXELS:
            check(*opened.size)
        opened.draft("RGB", (side, side))
        opened.load()
        turn = _ORIENTATIONS.get(opened.getexif().get(ExifTags.Base.Orientation))
        # Shrunk first, so that a photograph is not copied at its full size.
        pixels = _in_colour(opened)
        pixels.thumbnail((side, side))
        upright = pixels.copy() if turn is None else pixels.transpose(turn)
    upright.info.clear()
    return upright


def _in_colour(pixels: Image.Image) -> Image.Image:
    if pixels.mode.startswith("I"):
        # Sixteen-bit grey, which a plain conversion would turn white.
        pixels = pixels.point(lambda level: level / 256)
    mode = "RGBA" if pixels.has_transparency_data else "RGB"
    return pixels if pixels.mode == mode else pixels.convert(mode)
