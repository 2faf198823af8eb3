"""What a campaign's archive carries, and how. A test fails until every column is named here."""

from pydantic import JsonValue, TypeAdapter

from campaigns.engine.archive_columns import Checked, Coded, LeftOut, Typed
from campaigns.engine.archive_tables import (
    ARCHIVE_TABLES,
    IDS,
    LINKS,
    REMOVABLE,
    ArchiveTable,
    changeable,
    fixed,
)
from campaigns.engine.log_codecs import BEATS, THROWS
from campaigns.models import Campaign, Change, Entry, GameSession, Member, Seat
from sheets.models import Character, Goal

FORMAT, VERSION = "kiwf-archive", 1


_PRIVATE = LeftOut("It is one person's own.")
_FOLDED = LeftOut("It is made from the beats.")

CAMPAIGN = ArchiveTable(
    "campaign.jsonl",
    Campaign,
    "id",
    fixed("id game solo deck_id revision created_at played_at")
    | changeable("name clock session_id")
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
MEMBERS = ArchiveTable(
    "members.jsonl",
    Member,
    "campaign",
    REMOVABLE
    | fixed("campaign_id founder")
    | changeable("name referee real_dice rolls_for")
    | {
        "account_id": LeftOut("The importer takes the founder's place, and the rest are vacant."),
        "saved_rolls": _PRIVATE,
        "recent_rolls": _PRIVATE,
    },
    most_rows=2_000,
)
CHARACTERS = ArchiveTable(
    "characters.jsonl",
    Character,
    "seat__campaign",
    REMOVABLE
    | changeable("name status gold gear notes foe hidden")
    | {"sheet": Coded(lambda known, row: known.game.sheet, versioned=True)},
    most_rows=500_000,
)
SEATS = ArchiveTable(
    "seats.jsonl",
    Seat,
    "campaign",
    fixed("id campaign_id character_id")
    | changeable("member_id lent_to_id place")
    | {"came_from_id": LeftOut("It names a character of another campaign.")},
    most_rows=500_000,
)
GOALS = ArchiveTable(
    "goals.jsonl",
    Goal,
    "character__seat__campaign",
    REMOVABLE | fixed("character_id") | changeable("text met"),
    most_rows=500_000,
)
SESSIONS = ArchiveTable(
    "sessions.jsonl",
    GameSession,
    "campaign",
    REMOVABLE
    | fixed("campaign_id number")
    | changeable("title started_at ended_at started_clock ended_clock recap published new_draft")
    | {"attendance": IDS, "links": LINKS, "new_draft_links": LINKS},
    most_rows=10_000,
)
LOG = ArchiveTable(
    "log.jsonl",
    Entry,
    "campaign",
    fixed("id campaign_id number clock made_at member_id as_referee key command character_id")
    | fixed("audience recipient_id is_roll undoable undone revealed amends_id is_undo")
    | changeable("session_id starred")
    | {
        "about": IDS,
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
CHANGES = ArchiveTable(
    "changes.jsonl",
    Change,
    "entry__campaign",
    fixed("entry_id model row field")
    | {"images": Checked(fixed=True), "id": LeftOut("The order of the lines stands for it.")},
    most_rows=10_000_000,
    history=True,
)


def all_tables() -> tuple[ArchiveTable, ...]:
    """The core's tables, then those that each app's `archive.py` defines, then the log."""
    return (CAMPAIGN, MEMBERS, CHARACTERS, SEATS, GOALS, SESSIONS, *ARCHIVE_TABLES, LOG, CHANGES)
