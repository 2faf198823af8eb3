"""The log: who may read an entry, which of its lines, and what they may do with it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from typing import get_args

from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic import JsonValue

from campaigns.engine.catalogue import commands_about
from campaigns.engine.command import Topic
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.selectors.disclosures import undone_disclosures
from campaigns.engine.selectors.portraits import log_portraits
from campaigns.engine.viewer import Viewer
from campaigns.models import Audience, Change, Entry, Member
from campaigns.models.log import LOG_LINES
from rules.controls import Tap, primary, tap
from rules.log import LogLine
from rules.refusal import Forbidden, NotFound, Refusal
from rules.words import listed, plural
from sheets.portraits import PortraitView

PAGE = 30
_JUST_NOW = timedelta(minutes=2)
# Two of a referee's commands may be worded alike on purpose, so players learn only these names.
_PLAIN_COMMANDS = ("note", "undo", "start_session", "end_session")


@dataclass(frozen=True)
class EntryView:
    id: str
    command: str
    by: str
    mine: bool
    made_at: datetime
    about: tuple[str, ...]
    # Somebody else's change to several creatures at once, such as the start of a fight.
    shared: bool
    audience: str
    # Says who can read it, unless that is everyone.
    audience_label: str
    # Its lines. The API publishes this name.
    beats: tuple[LogLine, ...]
    real_dice: bool
    undone: bool
    controls: tuple[Tap, ...]
    # The name of each card that it offers to give, with the address of that card's preview.
    gifts: tuple[tuple[str, str], ...]
    # None where the viewer cannot star it.
    starred: bool | None
    # Of the character whose doing it is.
    portrait: PortraitView | None

    @property
    def story(self) -> tuple[LogLine, ...]:
        """The lines that are read without unfolding it."""
        return tuple(line for line in self.beats if line.kind != "detail") or self.beats

    @property
    def has_workings(self) -> bool:
        return self.story != self.beats or any(line.headline for line in self.beats)

    @property
    def only_passes_the_turn(self) -> bool:
        return all(line.kind == "turn" for line in self.beats)


@dataclass(frozen=True)
class LogSlice:
    entries: tuple[EntryView, ...]
    # The cursor for the next page, if there is one.
    more: str | None


def may_read(entry: Entry, member: Member) -> bool:
    """The same rule as `readable_by`, for an entry already at hand."""
    if member.referee or entry.audience == Audience.TABLE:
        return True
    return entry.audience == Audience.PRIVATE and member.id in (entry.member_id, entry.recipient_id)


def readable_by(member: Member) -> QuerySet[Entry]:
    return readable_in(*reader_of(member))


def reader_of(member: Member) -> tuple[str, ...]:
    """The arguments of `readable_in`, as a prepared query takes them."""
    return (member.campaign_id,) if member.referee else (member.campaign_id, member.id)


def readable_in(campaign: str, player: str | None = None) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign)
    if player is None:
        return entries
    private = Q(audience=Audience.PRIVATE) & (Q(member=player) | Q(recipient=player))
    return entries.filter(Q(audience=Audience.TABLE) | private)


_OWN_LAST = Prepared(
    lambda member, *reader: readable_in(*reader).filter(member=member).order_by("-number")[:1]
)


def recent_entry_by(member: Member) -> Entry | None:
    entry = _OWN_LAST.first(member.id, *reader_of(member))
    return entry if entry and timezone.now() - entry.made_at <= _JUST_NOW else None


def lines_for(entry: Entry, member: Member) -> tuple[LogLine, ...]:
    return _readable_lines(entry, member, undone_disclosures([entry]).get(entry.id))


def _readable_lines(entry: Entry, member: Member, disclosure: str | None) -> tuple[LogLine, ...]:
    """`disclosure` is the command that told what has since been undone, if one did."""
    stored = LOG_LINES.validate_python(entry.beats)
    lines = tuple(line for line in stored if member.referee or not line.secret)
    if disclosure is None:
        return lines
    if entry.is_undo and disclosure == "note":
        return (LogLine("Undone: a note."),)
    if member.referee:
        return tuple(replace(line, secret=True) for line in lines)
    if entry.is_undo:
        return (LogLine("Undone, and taken out of the log."),)
    return lines if entry.member_id == member.id else (LogLine("Taken back."),)


def answer_for(entry: Entry, member: Member) -> Mapping[str, JsonValue]:
    """Whoever rolls blind is told only that there is an entry."""
    return {**(entry.answer if may_read(entry, member) else {}), "entry": entry.id}


def why_not_undo(entry: Entry, member: Member) -> Refusal | None:
    if entry.undone:
        return Refusal("That is already undone.")
    if not entry.undoable:
        return Refusal("That cannot be undone.")
    if member.referee:
        return None
    if entry.is_roll:
        return Forbidden("A roll stands unless the referee takes it back.")
    if entry.member_id != member.id or entry.as_referee:
        return Forbidden("You can undo only your own changes.")
    return None


def can_reveal(entry: Entry) -> bool:
    # A roll that a referee makes for "me and the referee" is as secret as any.
    to_themself = entry.audience == Audience.PRIVATE and entry.is_roll and entry.as_referee
    return (
        (entry.audience in (Audience.SECRET, Audience.BLIND) or to_themself)
        and not (entry.revealed or entry.undone or entry.amends_id)
        and any(not line.secret for line in LOG_LINES.validate_python(entry.beats))
    )


def entry_views(viewer: Viewer, entries: Iterable[Entry]) -> tuple[EntryView, ...]:
    readable = [entry for entry in entries if may_read(entry, viewer.member)]
    disclosures = undone_disclosures(readable)
    return tuple(_view(viewer, entry, disclosures.get(entry.id)) for entry in readable)


def amended_by(entry: Entry) -> list[Entry]:
    """The older entries that read differently since this one. A reveal goes with what it told."""
    if (older := entry.amends) is None:
        return []
    if entry.is_undo and older.command == "reveal" and older.amends:
        return [older, older.amends]
    return [older, *(reveals_of(older) if entry.is_undo and older.revealed else ())]


def reveals_of(entry: Entry) -> QuerySet[Entry]:
    return Entry.objects.filter(amends=entry, command="reveal")


@cache
def _filters() -> dict[str, Q]:
    return {
        "rolls": Q(is_roll=True),
        "changes": Q(is_roll=False) & ~Q(command="note"),
        "notes": Q(command="note"),
        **{topic: Q(command__in=commands_about(topic)) for topic in get_args(Topic)},
        "starred": Q(starred=True),
    }


def kinds_for(member: Member) -> list[str]:
    return [kind for kind in _filters() if member.referee or kind != "starred"]


def last_result(log: LogSlice, character: str) -> EntryView | None:
    """The newest that is the viewer's own or is about them. A shared one lapses with the next."""
    results = [entry for entry in log.entries if not entry.only_passes_the_turn]
    last = next((entry for entry in results if entry.mine or character in entry.about), None)
    return None if last and last.shared and last is not results[0] else last


def log_page(
    viewer: Viewer,
    *,
    past: str | None = None,
    session: str | None = None,
    character: str | None = None,
    kind: str | None = None,
    oldest_first: bool = False,
    size: int = PAGE,
) -> LogSlice:
    """Paged by a cursor rather than an offset, so that new entries shift nothing."""
    entries = readable_by(viewer.member).order_by("number" if oldest_first else "-number")
    if past is not None:
        cursor = entries.filter(id=past).first() if past.isalnum() else None
        if cursor is None:
            raise NotFound("There is no such entry in the log.")
        entries = entries.filter(**{"number__gt" if oldest_first else "number__lt": cursor.number})
    if session is not None:
        entries = entries.filter(session=session)
    if character is not None:
        key = viewer.table.named(character).id
        entries = entries.filter(about__icontains=key, number__gte=_creation_number(key))
    if kind is not None:
        if kind not in kinds_for(viewer.member):
            raise Refusal(f"Kind must be {listed(kinds_for(viewer.member), 'or')}.", field="kind")
        entries = entries.filter(_filters()[kind])
    return page_of(viewer, list(entries[: size + 1]), size)


def page_of(viewer: Viewer, found: list[Entry], size: int) -> LogSlice:
    more = found[size - 1].id if len(found) > size else None
    return LogSlice(entry_views(viewer, found[:size]), more)


def _creation_number(character: str) -> int:
    """The entry's number, or 0 if it came without one. No search need look further back."""
    changes = Change.objects.filter(row=character).order_by("id")
    first = changes.values_list("field", "images", "entry__number").first()
    return first[2] if first and first[:2] == ("removed", [True, False]) else 0


def _view(viewer: Viewer, entry: Entry, disclosure: str | None) -> EntryView:
    member = viewer.member
    named = (
        member.referee or entry.is_roll or not entry.as_referee or entry.command in _PLAIN_COMMANDS
    )
    can_star = member.referee and entry.audience == Audience.TABLE and not entry.undone
    mine = entry.member_id == member.id
    lines = _readable_lines(entry, member, disclosure)
    in_lines = [key for line in lines for key in line.concerns]
    concerned = dict.fromkeys((*entry.about, *in_lines))
    about = tuple(key for key in concerned if key in viewer.table.creatures)
    # Judged by what can be read, since `entry.about` counts hidden foes too.
    several = len(in_lines) > 1 or (len(lines) > 2 and entry.character_id is None)
    offering = lines if member.referee and not entry.undone else ()
    controls = [*_offers(viewer, offering)]
    cards = (line.card for line in offering if line.card)
    if member.referee and can_reveal(entry):
        controls.append(tap("Reveal", "reveal", entry=entry.id))
    if why_not_undo(entry, member) is None:
        controls.append(tap("Restore" if entry.is_undo else "Undo", "undo", entry=entry.id))
    return EntryView(
        id=entry.id,
        command=entry.command if named else "referee",
        by=viewer.state.members[entry.member_id].name,
        mine=mine,
        made_at=entry.made_at,
        about=about,
        shared=several and not (mine or entry.is_roll),
        audience=entry.audience,
        audience_label=_audience_label(viewer, entry),
        beats=lines,
        real_dice=any(throw.get("typed") for throw in entry.throws),
        undone=entry.undone,
        controls=tuple(controls),
        gifts=tuple((card.name, viewer.url("link_preview", card.id)) for card in cards),
        starred=entry.starred if can_star else None,
        portrait=None if disclosure else log_portraits(viewer).get(entry.character_id or ""),
    )


def _offers(viewer: Viewer, lines: Iterable[LogLine]) -> Iterator[Tap]:
    for line in lines:
        if line.gold:
            yield primary(tap(f"Drop {line.gold:,} gold as loot", "deal_gold", amount=line.gold))
        if (found := line.encounter) and viewer.game.bestiary:
            count = {"count": found.count} if found.count else {}
            name = found.name if found.count == 1 else plural(found.name)
            label = f"Add {found.count} {name}" if found.count else f"Add {name}"
            yield primary(tap(label, "add_foes", **{viewer.game.bestiary[1]: found.id}, **count))


def _audience_label(viewer: Viewer, entry: Entry) -> str:
    if entry.audience == Audience.TABLE:
        return ""
    if entry.revealed:
        return "Since revealed"
    if entry.audience == Audience.BLIND:
        return "Blind: referee only"
    player = viewer.state.members[entry.recipient_id or entry.member_id]
    if entry.audience == Audience.PRIVATE and not player.referee:
        return f"Only {player.name} and the referee"
    return "Referee only"
