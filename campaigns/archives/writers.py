"""The files that a viewer can take away. Each writer returns what to call its file."""

from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipFile

from pydantic_core import to_jsonable_python

from campaigns.archives import zips
from campaigns.archives.export import manifest, pack
from campaigns.archives.selectors import chronicle, rows
from campaigns.cards.selectors.cards import visible_cards
from campaigns.engine.viewer import Sight
from campaigns.journal.selectors.pages import all_pages, party_goals, private_notes
from campaigns.play.selectors import api_views, characters, people

# These work only on the server that they came from.
_OF_THE_SERVER = frozenset(("controls", "url", "reissue_url", "version", "picture"))


def write_campaign(sight: Sight, file: IO[bytes]) -> str:
    name = sight.state.campaign.name
    pack(file, rows.whole_campaign(sight), holds="campaign", name=name, game=sight.game.key)
    return name


def write_character(key: str, sight: Sight, file: IO[bytes]) -> str:
    name, source = rows.one_character(sight, key)
    pack(file, source, holds="character", name=name, game=sight.game.key)
    return name


def write_own_copy(sight: Sight, file: IO[bytes]) -> str:
    name = sight.state.campaign.name
    cards, pages = visible_cards(sight), all_pages(sight)
    goals = party_goals(sight).values()
    evenings = chronicle.evenings(sight, lambda words, thing: f"[[{words}]]" if thing else words)
    parts = {
        "campaign": api_views.campaign_facts(sight),
        "me": api_views.habits(sight),
        "people": people.people(sight).people,
        "characters": [
            vars(one) | {"notes": chronicle.character_notes(sight, one.id)}
            for one in characters.all_facts(sight)
        ],
        "goals": list(goals),
        "cards": cards,
        "pages": pages,
        "private-notes": private_notes(sight),
        "sessions": evenings,
    }
    with ZipFile(file, "w") as packed:
        zips.write_json(packed, zips.MANIFEST, manifest("own copy", name, sight.game.key))
        for part, value in parts.items():
            zips.write_json(packed, f"{part}.json", _plain(value))
        zips.write(packed, "log.jsonl", _log(sight))
        for key, data in chronicle.pictures(sight, cards, pages):
            zips.write(packed, f"pictures/{key}.webp", [data])
    return f"{name} (as {sight.member.name} knows it)"


def _log(sight: Sight) -> Iterator[bytes]:
    for session, entry in chronicle.whole_log(sight):
        known = {key: one for key, one in vars(entry).items() if key not in _OF_THE_SERVER}
        yield zips.as_line(known | {"session": session})


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(one) for one in value]
    if hasattr(value, "__dataclass_fields__"):
        return _plain(vars(value))
    if isinstance(value, dict):
        return {key: _plain(one) for key, one in value.items() if key not in _OF_THE_SERVER}
    return to_jsonable_python(value)
