"""What stands around the characters: the evening, the scene, and a note for the log."""

from dataclasses import dataclass, replace

from campaigns.engine.viewer import Viewer
from rules.clock import MINUTES_IN, format_duration, format_time
from rules.controls import Choice, Control, Form, Input, primary, tap
from rules.widgets import Board, Prompt, Rows, SheetLayout


@dataclass(frozen=True)
class Evening:
    campaign: str
    session: str
    clock: str
    controls: tuple[Control, ...]
    # The address of the last session, while its recap waits to be published.
    draft: str


def evening(viewer: Viewer) -> Evening:
    campaign, sessions = viewer.state.campaign, viewer.state.last_sessions
    controls: tuple[Control, ...] = ()
    if campaign.session_id:
        label = f"{sessions[0]}: {sessions[0].title}" if sessions[0].title else str(sessions[0])
        controls = (tap("End session", "end_session"),)
    else:
        label = "Between sessions" if sessions else "Before the first session"
        number = sessions[0].number + 1 if sessions else 1
        controls = (primary(tap(f"Start session {number}", "start_session")),)
    controls = (_clock_form(campaign.clock), *controls) if viewer.referee else ()
    unpublished = (
        viewer.referee and sessions and not campaign.session_id and not sessions[0].published
    )
    draft = viewer.url("session", sessions[0].number) if unpublished else ""
    return Evening(campaign.name, label, format_time(campaign.clock), controls, draft)


def _clock_form(clock: int) -> Form:
    units = tuple(Choice(unit, f"{unit}s".capitalize()) for unit in reversed(MINUTES_IN))
    inputs = (
        Input("amount", "How many", "number", hint="A minus sign sets the clock back."),
        Input("unit", "Of what", "one", "hour", units),
    )
    usual = (
        replace(
            tap(format_duration(minutes), "pass_time", amount=minutes, unit="minute"),
            group="Or just",
        )
        for minutes in (10, 60, 8 * 60, 24 * 60)
    )
    taps = (primary(tap("Move the clock", "pass_time")), *usual)
    return Form("Pass time", inputs, taps, hint=f"It is {format_time(clock)}.")


def board(viewer: Viewer, beside: SheetLayout | None = None) -> Board | None:
    """Beside a sheet it gains the roster, and leaves out what that sheet already asks."""
    found = viewer.game.board(viewer.table)
    if found is None:
        return None
    if beside is None:
        return replace(found, roster=None)
    asked = {widget.id for widget in beside.vitals if isinstance(widget, Prompt)}
    rest = tuple(w for w in found.widgets if not (isinstance(w, Prompt) and w.id in asked))
    if found.widgets and not (rest or found.roster or found.controls or found.status):
        return None
    return replace(found, widgets=(*rest, found.roster) if found.roster else rest, roster=None)


def roster(viewer: Viewer) -> Rows | None:
    found = viewer.game.board(viewer.table)
    return found.roster if found else None
