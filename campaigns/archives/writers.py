"""The files that a viewer can take away. Each writer returns what to call its file."""

from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipFile

from pydantic_core import to_jsonable_python

from campaigns.archives import zips
from campaigns.archives.export import manifest, write_archive
from campaigns.archives.selectors import chronicle, rows
from campaigns.cards.selectors.cards import visible_cards
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.pages import all_pages, party_goals, private_notes
from campaigns.play.selectors import api_views, characters, people

# These work only on the server that they came from.
_SERVER_ONLY_FIELDS = frozenset(("controls", "url", "reissue_url", "version", "picture"))


def write_campaign(viewer: Viewer, file: IO[bytes]) -> str:
    name = viewer.campaign_name
    write_archive(
        file, rows.whole_campaign(viewer), holds="campaign", name=name, game=viewer.game.key
    )
    return name


def write_character(key: str, viewer: Viewer, file: IO[bytes]) -> str:
    name, source = rows.one_character(viewer, key)
    write_archive(file, source, holds="character", name=name, game=viewer.game.key)
    return name


def write_own_copy(viewer: Viewer, file: IO[bytes]) -> str:
    name = viewer.campaign_name
    cards, pages = visible_cards(viewer), all_pages(viewer)
    goals = party_goals(viewer).values()
    sessions = chronicle.sessions(viewer, lambda words, target: f"[[{words}]]" if target else words)
    parts = {
        "campaign": api_views.campaign_facts(viewer),
        "me": api_views.member_facts(viewer),
        "people": people.people(viewer).people,
        "characters": [
            vars(one) | {"notes": chronicle.character_notes(viewer, one.id)}
            for one in characters.all_facts(viewer)
        ],
        "goals": list(goals),
        "cards": cards,
        "pages": pages,
        "private-notes": private_notes(viewer),
        "sessions": sessions,
    }
    with ZipFile(file, "w") as zip_file:
        zips.write_json(zip_file, zips.MANIFEST, manifest("own copy", name, viewer.game.key))
        for part, value in parts.items():
            zips.write_json(zip_file, f"{part}.json", _jsonable(value))
        zips.write(zip_file, "log.jsonl", _log(viewer))
        for key, data in chronicle.pictures(viewer, cards, pages):
            zips.write(zip_file, f"pictures/{key}.webp", [data])
    return f"{name} (as {viewer.member.name} knows it)"


def _log(viewer: Viewer) -> Iterator[bytes]:
    for session, entry in chronicle.whole_log(viewer):
        known = {key: one for key, one in vars(entry).items() if key not in _SERVER_ONLY_FIELDS}
        yield zips.as_line(known | {"session": session})


def _jsonable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_jsonable(one) for one in value]
    if hasattr(value, "__dataclass_fields__"):
        return _jsonable(vars(value))
    if isinstance(value, dict):
        return {key: _jsonable(one) for key, one in value.items() if key not in _SERVER_ONLY_FIELDS}
    return to_jsonable_python(value)
