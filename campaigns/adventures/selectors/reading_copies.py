"""Adventures, maps and showings for the exports that are read and not imported."""

from collections.abc import Iterator

from campaigns.adventures.document.marks import STORED_PICTURE
from campaigns.adventures.selectors.adventures import all_adventures
from campaigns.adventures.selectors.facts import MapFacts, adventure_facts, map_facts
from campaigns.adventures.selectors.map_pictures import map_picture
from campaigns.adventures.selectors.maps import all_maps
from campaigns.adventures.selectors.showings import deck_pictures, showings_of
from campaigns.engine.viewer import Viewer


def adventure_texts(viewer: Viewer) -> Iterator[tuple[str, str]]:
    """Each one's name and Markdown, in which a picture is named by its file."""
    for adventure in all_adventures(viewer).values():
        yield (
            adventure.name,
            STORED_PICTURE.sub(r"\1.webp", adventure_facts(viewer, adventure).text),
        )


def known_maps(viewer: Viewer) -> list[MapFacts]:
    return [map_facts(viewer, key) for key in all_maps(viewer)]


def picture_files(viewer: Viewer) -> Iterator[tuple[str, bytes]]:
    """A map's or a showing's is named by its id."""
    for key in all_maps(viewer):
        yield f"{key}.jpg", map_picture(viewer, key)[0]
    shown = showings_of(viewer).exclude(picture=None).values_list("id", "picture")
    texts = (adventure_facts(viewer, one).text for one in all_adventures(viewer).values())
    wanted = dict(shown) | {key: key for text in texts for key in STORED_PICTURE.findall(text)}
    for name, key in wanted.items():
        for webp in deck_pictures(viewer).filter(id=key).values_list("webp", flat=True):
            yield f"{name}.webp", bytes(webp)


def shown_pictures(viewer: Viewer) -> list[tuple[str, str]]:
    """The id and caption of each, oldest first. Boxed text is in the log."""
    return list(showings_of(viewer).exclude(picture=None).reverse().values_list("id", "text"))
