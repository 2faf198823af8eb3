"""The table's page around the characters: its heading, the board and a referee's first steps."""

from dataclasses import dataclass, replace
from functools import partial

from django.urls import reverse

from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from rules.clock import MINUTES_IN, format_duration
from rules.controls import Choice, Control, Form, Input, Tap, primary, tap
from rules.widgets import Board
from sheets.models import Card


@dataclass(frozen=True)
class Evening:
    """The heading of the table's page: the session under way, and the clock."""

    campaign: str
    session: str
    clock: str
    controls: tuple[Control, ...]
    # The URL of the last session, while its recap waits to be published.
    draft: str


def evening(viewer: Viewer) -> Evening:
    campaign, sessions = viewer.state.campaign, viewer.state.last_sessions
    if campaign.session_id:
        label = f"{sessions[0]}: {sessions[0].title}" if sessions[0].title else str(sessions[0])
        button = tap("End session", "end_session")
    else:
        label = "Between sessions" if sessions else "Before the first session"
        number = sessions[0].number + 1 if sessions else 1
        button = tap(f"Start session {number}", "start_session")
    now = viewer.state.calendar.format_time(campaign.clock)
    onward = tap("+10 minutes", "pass_time", amount=10)
    controls = (onward, _clock_form(now), button) if viewer.referee else ()
    to_publish = sessions and not (campaign.session_id or sessions[0].published)
    draft = viewer.url("session", sessions[0].number) if viewer.referee and to_publish else ""
    return Evening(campaign.name, label, now, controls, draft)


def _clock_form(now: str) -> Form:
    units = tuple(Choice(unit, f"{unit}s".capitalize()) for unit in reversed(MINUTES_IN))
    fields = (
        Input("amount", "How many", "number", hint="A minus sign sets the clock back."),
        Input("unit", "Of what", "one", "hour", units),
    )
    taps = [primary(tap("Move the clock", "pass_time"))]
    for minutes in (1, 60, 8 * 60, 24 * 60):
        preset = tap(format_duration(minutes), "pass_time", amount=minutes, unit="minute")
        taps.append(replace(preset, group="Or just"))
    return Form("Pass time", fields, tuple(taps), hint=f"It is {now}.")


def board(viewer: Viewer) -> Board | None:
    describe = partial(viewer.game.board, viewer.table)
    return inputs.keep_for(viewer, Board, (inputs.scene,), describe, _weigh)


def _weigh(scene: Board | None) -> int:
    return 1000 + 8000 * len(scene.controls if scene else ())


@dataclass(frozen=True)
class FirstSteps:
    invite: str
    players: tuple[str, ...]
    # Makes a character in one tap, in a game that can.
    quick_start: Tap | None
    has_party: bool
    has_cards: bool
    has_monsters: bool
    started: bool


def first_steps(viewer: Viewer, origin: str) -> FirstSteps | None:
    """Until there has been both a session and a character."""
    state = viewer.state
    if not viewer.referee or state.campaign.solo:
        return None
    has_party = any(not seat.character.foe for seat in state.seats.values())
    if has_party and (state.campaign.session_id or state.last_sessions):
        return None
    quickest = None if has_party else viewer.game.creation(viewer.table)[0]
    return FirstSteps(
        invite=origin + reverse("join", args=[state.campaign.invite]),
        players=tuple(member.name for member in viewer.members if not member.referee),
        quick_start=replace(quickest, hint="") if isinstance(quickest, Tap) else None,
        has_party=has_party,
        has_cards=Card.objects.filter(deck=state.campaign.deck_id, removed=False).exists(),
        has_monsters=viewer.game.bestiary is not None,
        started=bool(state.last_sessions),
    )
