"""The “Previously” panel that opens a session: the last recap, and the viewer's characters."""

from dataclasses import dataclass

from django.db.models import Exists, Min, OuterRef, Q

from campaigns.cards.selectors.cards import cards_held_by
from campaigns.engine.selectors.log import lines_for, readable_by
from campaigns.engine.snapshots import SNAPSHOTS
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import sessions
from campaigns.journal.selectors.sessions import JOIN_COMMANDS, attendee_ids
from campaigns.models import Audience, Entry, GameSession
from campaigns.play.selectors import scene
from rules.controls import Tap, primary, tap
from rules.widgets import Track, Tray, Widget

_MAX_PRIVATE_LINES = 8
_NOT_PLAY = (*JOIN_COMMANDS, "start_session", "end_session", "name_session", "write_recap", "undo")


@dataclass(frozen=True)
class CharacterSummary:
    id: str
    name: str
    dice: tuple[Widget, ...]
    cards: tuple[str, ...]
    goals: tuple[str, ...]


@dataclass(frozen=True)
class Previously:
    recap: sessions.Recap
    # What this player alone was told last time, and since.
    private_lines: tuple[str, ...]
    characters: tuple[CharacterSummary, ...]
    fight: str
    play_on: Tap


def previously(viewer: Viewer) -> Previously | None:
    """It stays up until the reader does anything in the new session."""
    state = viewer.state
    if not state.campaign.session_id or _has_played(state, viewer.member.id):
        return None
    last, board = _last_played(state), scene.board(viewer)
    return Previously(
        recap=sessions.recap(viewer, str(last)),
        private_lines=() if viewer.referee else _private_lines(viewer, last),
        characters=tuple(_summary(viewer, c.id) for c in viewer.table.party if viewer.runs(c.id)),
        fight=(board.status or board.title) if board and board.urgent else "",
        play_on=primary(tap("Play on", "attend")),
    )


def _has_played(state: State, member: str) -> bool:
    """In the session under way, or there was none before it. A yes holds until the session ends."""

    def players() -> frozenset[str]:
        current, *past = state.last_sessions
        return frozenset(attendee_ids(current, ignoring=JOIN_COMMANDS) if past else state.members)

    stamp, last = state.stamp(GameSession), SNAPSHOTS.last(state.campaign, "players")
    if last and last.inputs[0] == stamp and member in last.value:
        return True
    return member in state.keep("players", (stamp, state.stamp(Entry)), players)


def _last_played(state: State) -> int:
    """Its number. A session with no play and no recap is passed over."""
    current, last = state.last_sessions
    play = Entry.objects.filter(session=OuterRef("id"), audience=Audience.TABLE, undone=False)
    played = state.campaign.sessions.filter(
        Q(published=True) | Exists(play.exclude(command__in=_NOT_PLAY)),
        removed=False,
        number__lt=current.number,
    )
    return played.order_by("-number").values_list("number", flat=True).first() or last.number


def _private_lines(viewer: Viewer, since: int) -> tuple[str, ...]:
    entries = viewer.state.campaign.entries.filter(session__number=since)
    start = entries.aggregate(first=Min("number", default=0))["first"]
    private = readable_by(viewer.member).filter(
        number__gte=start, audience=Audience.PRIVATE, undone=False, is_undo=False, is_roll=False
    )
    private = private.exclude(member=viewer.member, command="note")
    newest = list(
        private.exclude(command__startswith="write_").order_by("-number")[:_MAX_PRIVATE_LINES]
    )
    return tuple(
        " ".join(b.text for b in lines_for(entry, viewer.member)) for entry in newest[::-1]
    )


def _summary(viewer: Viewer, character: str) -> CharacterSummary:
    creature = viewer.table.creatures[character]
    widgets = viewer.game.tile(viewer.table, creature).widgets
    return CharacterSummary(
        id=character,
        name=creature.name,
        dice=tuple(widget for widget in widgets if isinstance(widget, Tray | Track)),
        cards=tuple(card.name for card in cards_held_by(viewer, character)),
        goals=tuple(goal.text for goal in viewer.state.goals.get(character, ()) if not goal.met),
    )
