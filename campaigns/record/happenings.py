"""The entries of a session that a story is made of, with what each one changed.

Only what the whole table was told is read, so nothing made from these can hold a secret.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.models import Audience, Change, Entry, GameSession
from campaigns.stories import BEATS
from rules.game import AnyGame
from rules.story import Beat
from sheets.models import Card, Character, Goal

_TELLING = ("removed", "status", "hidden", "holder_id", "met", "gold")
# Commands whose own sentence says what was learned or achieved.
_QUOTED = ("reveal", "reveal_on_card", "lift_curse", "teach_ritual", "learn_ritual", "mark_quest")


@dataclass(frozen=True)
class Happening:
    clock: int
    command: str
    by: str
    # The character that the command named.
    actor: str | None
    beats: tuple[Beat, ...]
    starred: bool
    # By field: each row's id with its value before and after.
    changes: Mapping[str, tuple[tuple[str, object, object], ...]]

    @property
    def text(self) -> str:
        return " ".join(beat.text for beat in self.beats)

    @property
    def speaks_for_itself(self) -> bool:
        return self.command in _QUOTED

    def changed(self, field: str) -> tuple[tuple[str, object, object], ...]:
        return self.changes.get(field, ())


@dataclass(frozen=True)
class Evening:
    happenings: tuple[Happening, ...]
    characters: Mapping[str, Character]
    cards: Mapping[str, Card]
    goals: Mapping[str, Goal]


def evening_of(session: GameSession, game: AnyGame) -> Evening:
    told = Entry.objects.filter(
        session=session, audience=Audience.TABLE, undone=False, is_undo=False
    )
    changes: defaultdict[str, defaultdict[str, list[tuple[str, object, object]]]]
    changes = defaultdict(lambda: defaultdict(list))
    telling = Change.objects.filter(entry__in=told, field__in=_TELLING).order_by("id")
    for entry, row, field, images in telling.values_list("entry", "row", "field", "images"):
        changes[entry][field].append((row, images[0], images[1]))
    notable = (
        Q(id__in=telling.values("entry"))
        | Q(starred=True)
        | Q(command__in=[*game.milestones, *_QUOTED])
    )
    happenings = tuple(
        Happening(
            clock=entry.clock,
            command=entry.command,
            by="" if entry.as_referee else entry.member.name,
            actor=entry.character_id,
            beats=tuple(beat for beat in BEATS.validate_python(entry.beats) if not beat.secret),
            starred=entry.starred,
            changes={field: tuple(rows) for field, rows in changes[entry.id].items()},
        )
        for entry in told.filter(notable).select_related("member").order_by("number")
    )
    rows = telling.values("row")
    return Evening(
        happenings,
        _known_characters(
            Character.objects.filter(Q(id__in=rows) | Q(id__in=told.values("character")))
        ),
        Card.objects.filter(id__in=rows).in_bulk(),
        Goal.objects.filter(id__in=rows).select_related("character").in_bulk(),
    )


def _known_characters(found: QuerySet[Character]) -> dict[str, Character]:
    """A foe that has been hidden all along is no part of the story."""
    everyone = found.in_bulk()
    hidden = [key for key, character in everyone.items() if character.hidden]
    hidings = Change.objects.filter(field="hidden", entry__undone=False, entry__is_undo=False)
    ever_seen = set(hidings.filter(row__in=hidden).values_list("row", flat=True))
    return {key: one for key, one in everyone.items() if not one.hidden or key in ever_seen}
