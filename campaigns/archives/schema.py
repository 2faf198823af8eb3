"""What a campaign's archive holds: its tables, and how each column is stored or why it is not.

The core's tables are here, and each feature's are in its own `archive.py`. Models that are left
out, such as accounts and private notes, are registered in `NOT_ARCHIVED` by their apps. A test
fails until every column of every model is accounted for.
"""

from pydantic import JsonValue, TypeAdapter

from campaigns.engine.archive_tables import (
    ARCHIVE_TABLES,
    IDS,
    LINKS,
    REMOVABLE,
    ArchiveTable,
    CodecJson,
    GearJson,
    Omitted,
    TypedJson,
    Unchecked,
    changeable,
    fixed,
)
from campaigns.models import Campaign, Change, Entry, GameSession, Member, Seat
from campaigns.models.log import LOG_LINES, THROWS
from rules.clock import CALENDAR
from sheets.models import Character, Goal

FORMAT, VERSION = "kiwf-archive", 1

_PRIVATE = Omitted("It is one person's own.")
_SEARCH_INDEX = Omitted("It is derived from the log's lines, for search.")

CAMPAIGN = ArchiveTable(
    "campaign.jsonl",
    Campaign,
    "id",
    fixed("id game solo deck_id revision created_at played_at")
    | changeable("name clock session_id")
    | {
        "options": CodecJson(lambda known, row: known.game.options, versioned=True),
        "scene": CodecJson(lambda known, row: known.game.scene, versioned=True),
        "calendar": CodecJson(lambda known, row: CALENDAR),
        "invite": Omitted("It is a credential."),
        "former_invites": Omitted("A TV's links are made of them."),
        "stamps": Omitted("It is only a cache key."),
        "removed_at": Omitted("A deleted campaign cannot be exported."),
    },
    max_rows=1,
)
MEMBERS = ArchiveTable(
    "members.jsonl",
    Member,
    "campaign",
    REMOVABLE
    | fixed("campaign_id founder")
    | changeable("name referee real_dice rolls_for")
    | {
        "account_id": Omitted("The importer takes the founder's seat, and the rest are vacant."),
        "saved_rolls": _PRIVATE,
        "recent_rolls": _PRIVATE,
    },
    max_rows=2_000,
)
CHARACTERS = ArchiveTable(
    "characters.jsonl",
    Character,
    "seat__campaign",
    REMOVABLE
    | changeable("name status gold notes foe hidden")
    | {"sheet": CodecJson(lambda known, row: known.game.sheet, versioned=True)}
    | {"gear": GearJson()},
    max_rows=500_000,
)
SEATS = ArchiveTable(
    "seats.jsonl",
    Seat,
    "campaign",
    fixed("id campaign_id character_id")
    | changeable("member_id lent_to_id place")
    | {"came_from_id": Omitted("It names a character of another campaign.")},
    max_rows=500_000,
)
GOALS = ArchiveTable(
    "goals.jsonl",
    Goal,
    "character__seat__campaign",
    REMOVABLE | fixed("character_id") | changeable("text met"),
    max_rows=500_000,
)
SESSIONS = ArchiveTable(
    "sessions.jsonl",
    GameSession,
    "campaign",
    REMOVABLE
    | fixed("campaign_id number")
    | changeable("title started_at ended_at started_clock ended_clock recap published new_draft")
    | {"attendance": IDS, "links": LINKS, "new_draft_links": LINKS},
    max_rows=10_000,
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
        "beats": TypedJson(LOG_LINES, fixed=True),
        "throws": TypedJson(THROWS, fixed=True),
        "answer": TypedJson(TypeAdapter(dict[str, JsonValue]), fixed=True),
        "words": _SEARCH_INDEX,
        "secret_words": _SEARCH_INDEX,
    },
    max_rows=2_000_000,
    history=True,
    order="number",
)
CHANGES = ArchiveTable(
    "changes.jsonl",
    Change,
    "entry__campaign",
    fixed("entry_id model row field")
    | {"images": Unchecked(fixed=True), "id": Omitted("The order of the lines replaces it.")},
    max_rows=10_000_000,
    history=True,
)


def all_tables() -> tuple[ArchiveTable, ...]:
    """The core's tables, then those that each app's `archive.py` defines, then the log."""
    return (CAMPAIGN, MEMBERS, CHARACTERS, SEATS, GOALS, SESSIONS, *ARCHIVE_TABLES, LOG, CHANGES)
