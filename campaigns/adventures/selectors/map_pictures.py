"""A map's picture as a viewer may have it. Each is made once, however many phones ask together."""

from threading import Lock

from campaigns.adventures.maps.masking import Box, Size, compose, tile_boxes, touches
from campaigns.adventures.maps.shapes import Mask
from campaigns.adventures.models import Map
from campaigns.adventures.selectors.maps import whole_map
from campaigns.adventures.selectors.showings import deck_pictures
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.snapshots import Cache, Kept
from campaigns.engine.viewer import Viewer
from sheets.models import Picture
from sheets.pictures import MAX_SIDE

PICTURES = Cache(megabytes=64)
_LOCKS = [Lock() for _ in range(64)]


def map_picture(viewer: Viewer, key: str, *, overview: bool = False) -> tuple[bytes, str]:
    """A JPEG, and the version that its address should name."""
    whole = whole_map(viewer, key)
    mask, version = (None, "whole") if viewer.referee else (whole.mask, whole.version)
    overview = overview and bool(whole.row.tiles)
    name = (key, viewer.referee, overview)
    with _LOCKS[hash(name) % len(_LOCKS)]:
        if (kept := PICTURES.get(name)) is None or kept.inputs != version:
            size, tiles = _tiles(viewer, whole.row, mask, overview=overview)
            account = viewer.member.account_id or viewer.campaign_id
            file = run_in_subprocess(compose, size, tiles, mask, overview, account=account)
            PICTURES.put(name, kept := Kept(version, file, len(file)))
    return kept.value, version


def _tiles(
    viewer: Viewer, row: Map, mask: Mask | None, *, overview: bool
) -> tuple[Size, dict[Box, bytes]]:
    if overview or not row.tiles:
        picture = Picture.objects.get(id=row.overview_id)
        size = picture.width, picture.height
        return size, {(0, 0, *size): bytes(picture.webp)}
    size = row.width, row.height
    boxes = dict(zip(row.tiles, tile_boxes(size, MAX_SIDE), strict=False))
    wanted = [key for key, box in boxes.items() if not mask or touches(mask.revealed, box, size)]
    files = deck_pictures(viewer).filter(id__in=wanted).values_list("id", "webp")
    return size, {boxes[key]: bytes(webp) for key, webp in files}
