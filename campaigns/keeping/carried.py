"""What a campaign's archive carries, and how. A test fails until every column is named here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet
from pydantic import JsonValue, TypeAdapter

from campaigns import models as m
from campaigns.keeping.columns import Checked, Coded, Column, InAFile, Known, LeftOut, Typed, Way
from campaigns.stories import BEATS, THROWS
from campaigns.treasure.customs import CUSTOMS
from rules.cards.lore import Lore
from rules.codec import Codec
from rules.random_tables import table as random_table
from sheets.models import Card, Character, Deck, Goal, Picture

FORMAT, VERSION = "kiwf-archive", 1


@dataclass(frozen=True)
class Table:
    file: str
    model: type[Model]
    # The lookup from a row to its campaign. One that ends in `deck` leads to the campaign's deck.
    within: str
    ways: Mapping[str, Way]
    most_rows: int
    # It grows with every evening, and is never read whole.
    history: bool = False
    order: str = "id"

    @cached_property
    def carried(self) -> Mapping[str, Column]:
        return {name: way for name, way in self.ways.items() if isinstance(way, Column)}

    def rows_of(self, campaign: m.Campaign) -> QuerySet[Any]:
        key = campaign.deck_id if self.model in (Deck, Picture, Card) else campaign.id
        return self.model._base_manager.filter(**{self.within: key}).order_by(self.order)


def _plain(names: str) -> dict[str, Way]:
    return dict.fromkeys(names.split(), Column())


def _fixed(names: str) -> dict[str, Way]:
    return dict.fromkeys(names.split(), Column(fixed=True))


def _shelf_codec(known: Known, row: str) -> Codec[Any]:
    codecs = {shelf.key: shelf.codec for shelf in known.game.shelves}
    codecs[random_table.SHELF] = random_table.CODEC
    if known.shelves.get(row) not in codecs:
        raise ValueError("is on a shelf that this game does not have")
    return codecs[known.shelves[row]]


_IDS = Typed(TypeAdapter(list[str]))
_LINKS = Typed(TypeAdapter(dict[str, list[str]]))
_REMOVABLE = _fixed("id created_at") | _plain("removed")
_WRITING = _REMOVABLE | _plain("name text secret hidden by_id")
_WRITING |= {"links": _LINKS, "secret_links": _LINKS}
_PRIVATE = LeftOut("It is one person's own.")
_FOLDED = LeftOut("It is made from the beats.")

CAMPAIGN = Table(
    "campaign.jsonl",
    m.Campaign,
    "id",
    _fixed("id game solo deck_id revision created_at played_at")
    | _plain("name clock session_id")
    | {
        "options": Coded(lambda known, row: known.game.options, versioned=True),
        "scene": Coded(lambda known, row: known.game.scene, versioned=True),
        "invite": LeftOut("It would open a door."),
        "former_invites": LeftOut("A TV's links are made of them."),
        "library_stamp": LeftOut("It only names a cache."),
        "removed_at": LeftOut("A deleted campaign cannot be exported."),
    },
    most_rows=1,
)
DECK = Table(
    "deck.jsonl",
    Deck,
    "id",
    _fixed("id") | _plain("loot_gold stash_gold") | {"customs": Coded(lambda known, row: CUSTOMS)},
    most_rows=1,
)
MEMBERS = Table(
    "members.jsonl",
    m.Member,
    "campaign",
    _REMOVABLE
    | _fixed("campaign_id founder")
    | _plain("name referee real_dice rolls_for")
    | {
        "account_id": LeftOut("The importer takes the founder's place, and the rest are vacant."),
        "saved_rolls": _PRIVATE,
        "recent_rolls": _PRIVATE,
    },
    most_rows=2_000,
)
CHARACTERS = Table(
    "characters.jsonl",
    Character,
    "seat__campaign",
    _REMOVABLE
    | _plain("name status gold gear notes foe hidden")
    | {"sheet": Coded(lambda known, row: known.game.sheet, versioned=True)},
    most_rows=500_000,
)
SEATS = Table(
    "seats.jsonl",
    m.Seat,
    "campaign",
    _fixed("id campaign_id character_id")
    | _plain("member_id lent_to_id place")
    | {"came_from_id": LeftOut("It names a character of another campaign.")},
    most_rows=500_000,
)
GOALS = Table(
    "goals.jsonl",
    Goal,
    "character__seat__campaign",
    _REMOVABLE | _fixed("character_id") | _plain("text met"),
    most_rows=500_000,
)
PICTURES = Table(
    "pictures.jsonl",
    Picture,
    "deck",
    _REMOVABLE | _fixed("deck_id width height") | {"webp": InAFile("pictures/{}.webp")},
    most_rows=50_000,
)
CARDS = Table(
    "cards.jsonl",
    Card,
    "deck",
    _REMOVABLE
    | _fixed("deck_id")
    | _plain("kind name text secret holder_id place shown gold weight picture_id")
    | _plain("spent attuned_to_id wielded_by_id")
    | {"design": Coded(lambda known, row: known.game.cards.design)}
    | {name: Typed(TypeAdapter(hint)) for name, hint in get_type_hints(Lore).items()},
    most_rows=500_000,
)
LIBRARY = Table(
    "library.jsonl",
    m.Shelved,
    "campaign",
    _REMOVABLE
    | _fixed("campaign_id shelf key")
    | _plain("proposed_by_id")
    | {"data": Coded(_shelf_codec)},
    most_rows=500_000,
)
SESSIONS = Table(
    "sessions.jsonl",
    m.GameSession,
    "campaign",
    _REMOVABLE
    | _fixed("campaign_id number")
    | _plain("title started_at ended_at started_clock ended_clock recap published new_draft")
    | {"attendance": _IDS, "links": _LINKS, "new_draft_links": _LINKS},
    most_rows=10_000,
)
PAGES = Table(
    "pages.jsonl",
    m.Page,
    "campaign",
    _WRITING | _fixed("campaign_id") | _plain("kind progress"),
    most_rows=200_000,
)
PAGE_VERSIONS = Table(
    "page-versions.jsonl",
    m.PageVersion,
    "page__campaign",
    _WRITING | _fixed("page_id number"),
    most_rows=500_000,
    history=True,
)
PAGE_PICTURES = Table(
    "page-pictures.jsonl",
    m.PagePicture,
    "page__campaign",
    _REMOVABLE | _fixed("page_id") | _plain("picture_id caption secret"),
    most_rows=200_000,
)
QUEST_GOALS = Table(
    "quest-goals.jsonl",
    m.QuestGoal,
    "page__campaign",
    _REMOVABLE | _fixed("page_id goal_id"),
    most_rows=200_000,
)
LOG = Table(
    "log.jsonl",
    m.Entry,
    "campaign",
    _fixed("id campaign_id number clock made_at member_id as_referee key command character_id")
    | _fixed("audience recipient_id is_roll undoable undone revealed amends_id is_undo")
    | _plain("session_id starred")
    | {
        "about": _IDS,
        "beats": Typed(BEATS, fixed=True),
        "throws": Typed(THROWS, fixed=True),
        "answer": Typed(TypeAdapter(dict[str, JsonValue]), fixed=True),
        "words": _FOLDED,
        "secret_words": _FOLDED,
    },
    most_rows=2_000_000,
    history=True,
    order="number",
)
CHANGES = Table(
    "changes.jsonl",
    m.Change,
    "entry__campaign",
    _fixed("entry_id model row field")
    | {"images": Checked(fixed=True), "id": LeftOut("The order of the lines stands for it.")},
    most_rows=10_000_000,
    history=True,
)

TABLES = (
    *(CAMPAIGN, DECK, MEMBERS, CHARACTERS, SEATS, GOALS, PICTURES, CARDS, LIBRARY, SESSIONS),
    *(PAGES, PAGE_VERSIONS, PAGE_PICTURES, QUEST_GOALS, LOG, CHANGES),
)

NEVER_CARRIED: Mapping[type[Model], str] = {
    **dict.fromkeys((m.Account, m.Attempt, Session), "It belongs to the server."),
    **dict.fromkeys((m.SeatRequest, m.Handover), "It names this server's accounts."),
    **dict.fromkeys((m.Token, m.OneTimeLink, m.Webhook, m.Outgoing), "It would open a door."),
    **dict.fromkeys((m.PrivateNote, m.PrivateNoteVersion), "It is one person's own."),
}
