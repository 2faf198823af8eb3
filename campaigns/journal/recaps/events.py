"""A session's notable log entries, with what each one changed.

Only public entries are read, so nothing made from these can hold a secret.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Q

from campaigns.engine.catalogue import commands_about
from campaigns.engine.history import Revision, as_it_was, revisions_of
from campaigns.models import Audience, Change, Entry, GameSession
from campaigns.models.log import LOG_LINES
from rules.game import AnyGame
from rules.log import LogLine
from sheets.models import Card, Character, Goal

_STORY_FIELDS = ("removed", "status", "hidden", "holder_id", "met", "gold")
# Commands whose own sentence says what was learned or achieved.
_QUOTED = (
    "reveal",
    "reveal_on_card",
    "lift_curse",
    "teach_ritual",
    "learn_ritual",
    "mark_quest",
)
_RITUAL, _UNDO = "perform_ritual", "undo"


@dataclass(frozen=True)
class Event:
    clock: int
    command: str
    by: str
    # The character that the command named.
    actor: str | None
    beats: tuple[LogLine, ...]
    starred: bool
    # By field: each row's id with its value before and after.
    changes: Mapping[str, tuple[tuple[str, object, object], ...]]
    # The cards that changed hands, as they read at the time.
    cards: Mapping[str, Card]
    # The ids of the rows that it brought back from having been removed.
    restored: frozenset[str]

    @property
    def text(self) -> str:
        return " ".join(beat.text for beat in self.beats)

    @property
    def is_quoted(self) -> bool:
        return self.command in _QUOTED

    @property
    def is_ritual(self) -> bool:
        return self.command == _RITUAL

    @property
    def is_story(self) -> bool:
        return self.command in commands_about("story")

    def changed(self, field: str) -> tuple[tuple[str, object, object], ...]:
        return self.changes.get(field, ())


@dataclass(frozen=True)
class SessionEvents:
    events: tuple[Event, ...]
    # A hidden foe is as the table last saw it.
    characters: Mapping[str, Character]
    goals: Mapping[str, Goal]


def events_of(session: GameSession, game: AnyGame) -> SessionEvents:
    entries = Entry.objects.filter(
        session=session, audience=Audience.TABLE, undone=False, is_undo=False
    )
    relevant = Change.objects.filter(entry__in=entries, field__in=_STORY_FIELDS).order_by("id")
    rows = relevant.values("row")
    involved = Q(id__in=rows) | Q(id__in=entries.values("character"))
    characters = Character.objects.filter(involved).in_bulk()
    cards = Card.objects.filter(id__in=rows).in_bulk()
    revisions = revisions_of([*characters, *cards], ("name", "kind", "status", "hidden", "removed"))

    changes: defaultdict[int, defaultdict[str, list[tuple[str, object, object]]]]
    changes = defaultdict(lambda: defaultdict(list))
    columns = relevant.values_list("entry__number", "row", "field", "images")
    for number, row, field, images in columns:
        if row not in characters or _is_visible(characters[row], revisions[row], number):
            changes[number][field].append((row, images[0], images[1]))
    telling = [*game.milestones, *_QUOTED, _RITUAL, *commands_about("story")]
    notable = (
        Q(id__in=relevant.values("entry"))
        | Q(starred=True)
        | Q(command__in=telling)
        | Q(command=_UNDO, amends__amends__command__in=[*telling, _UNDO])
    )
    found = entries.filter(notable).select_related("member").order_by("number")
    events = tuple(
        Event(
            clock=entry.clock,
            command=told.command,
            by="" if told.as_referee else told.member.name,
            actor=told.character_id,
            beats=tuple(beat for beat in LOG_LINES.validate_python(told.beats) if not beat.secret),
            starred=entry.starred,
            changes={field: tuple(rows) for field, rows in changes[entry.number].items()},
            cards={
                row: as_it_was(cards[row], revisions[row], entry.number)
                for row, _, _ in changes[entry.number]["holder_id"]
                if row in cards
            },
            restored=frozenset(
                row
                for row, _, removed in changes[entry.number]["removed"]
                if not removed and _removed_before(revisions[row], entry.number)
            ),
        )
        for entry, told in ((entry, _as_first_told(entry)) for entry in found)
    )
    return SessionEvents(
        events,
        {key: _as_last_seen(character, revisions[key]) for key, character in characters.items()},
        Goal.objects.filter(id__in=rows).select_related("character").in_bulk(),
    )


def _as_first_told(entry: Entry) -> Entry:
    """What a Restore brought back, unless that was never for the whole table."""
    first = entry
    while first.command == _UNDO and first.amends:
        first = first.amends
    return first if first.audience == Audience.TABLE else entry


def _is_visible(character: Character, revisions: list[Revision], number: int) -> bool:
    """A public entry may change a hidden foe too, and that is no part of the story."""
    if not character.foe:
        return True
    return not all(as_it_was(character, revisions, at).hidden for at in (number - 1, number))


def _removed_before(revisions: list[Revision], number: int) -> bool:
    earlier = (r for r in revisions if r.number < number)
    return any(r.field == "removed" and r.after and r.in_force for r in earlier)


def _as_last_seen(character: Character, revisions: list[Revision]) -> Character:
    if not character.hidden:
        return character
    hidings = (r.number for r in revisions if r.field == "hidden" and r.after and r.in_force)
    hidden_at = max(hidings, default=0)
    seen = as_it_was(character, revisions, hidden_at)
    # A name that was given in public and undone since was a mistake.
    for rename in reversed([r for r in revisions if r.field == "name" and r.number < hidden_at]):
        if not (rename.public and rename.undone):
            break
        seen.name = str(rename.before)
    return seen
