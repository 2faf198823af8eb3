"""The trackers that a viewer may see, and the calendar's form. A player sees no secret one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from campaigns.engine.registries import LinkTarget, Preview, SearchDocument
from campaigns.engine.viewer import Viewer
from campaigns.library.selectors.random_tables import rollable_names
from campaigns.trackers.models import MAX_SEGMENTS, Tracker
from rules.clock import MAX_DAYS_IN_A_MONTH, Calendar, format_duration
from rules.controls import Control, Form, Input, Tap, primary, tap, version_input
from rules.inputs import number, one_of
from rules.refusal import NotFound

_NAME = Input("name", "Name", required=True)
_NOTE = Input("note", "Note", hint="It is told when the tracker is due.")
_SECRET = Input("secret", "Secret from the players", "tick")


@dataclass(frozen=True)
class TrackerView:
    id: str
    name: str
    kind: str
    standing: str
    length: int
    left: int
    due: bool
    secret: bool
    running: bool
    # Empty until the viewer may read it.
    note: str
    # The referee's likely next step, and their form for the rest.
    step: Tap | None
    edit: Form | None

    @property
    def segments(self) -> list[bool]:
        """Whether each of a clock's is filled."""
        count = self.length if self.kind == Tracker.Kind.CLOCK else 0
        return [at < self.length - self.left for at in range(count)]


@dataclass(frozen=True)
class Trackers:
    running: tuple[TrackerView, ...]
    stopped: tuple[TrackerView, ...]
    add: tuple[Control, ...]


def readable_trackers(viewer: Viewer) -> QuerySet[Tracker]:
    rows = Tracker.objects.filter(campaign=viewer.campaign_id, removed=False)
    rows = rows if viewer.referee else rows.filter(secret=False, started__isnull=False)
    return rows.order_by("created_at", "id")


def _rows(viewer: Viewer) -> tuple[Tracker, ...]:
    """Kept, since the clock moves far more often than a tracker changes."""
    state, name = viewer.state, (Tracker, viewer.referee)
    return state.keep(
        name,
        state.stamp(Tracker),
        lambda: tuple(readable_trackers(viewer)),
        lambda r: 2000 * len(r),
    )


def find_tracker(viewer: Viewer, key: str) -> Tracker:
    if (tracker := readable_trackers(viewer).filter(id=key).first()) is None:
        raise NotFound("There is no such tracker.", field="tracker")
    return tracker


def standing(viewer: Viewer, tracker: Tracker) -> str:
    """As in "40 minutes left"."""
    clock = viewer.state.campaign.clock
    left = tracker.left(clock)
    if tracker.kind == Tracker.Kind.CLOCK:
        return f"{tracker.filled} of {tracker.length}" if left else "full"
    span = format_duration(left, "day")
    if tracker.started is None:
        return f"every {span}" if tracker.kind == Tracker.Kind.REPEAT else span
    if tracker.kind == Tracker.Kind.EVENT:
        then = viewer.state.calendar.format_time(tracker.started + tracker.length)
        return then if left else f"here since {then}"
    if tracker.kind == Tracker.Kind.REPEAT:
        return "now" if tracker.is_due(clock) else f"in {span}"
    return f"{span} left" if left else "run out"


def tracker_views(viewer: Viewer) -> tuple[TrackerView, ...]:
    return tuple(_view(viewer, tracker) for tracker in _rows(viewer))


def trackers(viewer: Viewer) -> Trackers:
    views = tracker_views(viewer)
    return Trackers(
        tuple(view for view in views if view.running),
        tuple(view for view in views if not view.running),
        _adding(viewer) if viewer.referee else (),
    )


def _view(viewer: Viewer, tracker: Tracker) -> TrackerView:
    clock = viewer.state.campaign.clock
    due, referee = tracker.is_due(clock), viewer.referee
    return TrackerView(
        id=tracker.id,
        name=tracker.name,
        kind=tracker.kind,
        standing=standing(viewer, tracker),
        length=tracker.length,
        left=tracker.left(clock),
        due=due,
        secret=tracker.secret,
        running=tracker.started is not None,
        note=tracker.note if due or referee else "",
        step=_step(tracker, due=due) if referee else None,
        edit=_edit_form(tracker) if referee else None,
    )


def _step(tracker: Tracker, *, due: bool) -> Tap | None:
    if tracker.started is None:
        return tap("Start", "start_tracker", tracker=tracker.id)
    if tracker.kind == Tracker.Kind.CLOCK:
        return tap("+1", "fill_tracker", tracker=tracker.id)
    if due and tracker.kind == Tracker.Kind.COUNTDOWN:
        return tap("Again", "start_tracker", tracker=tracker.id)
    return None


def _length_input(kind: str, value: int | None) -> Input:
    if kind == Tracker.Kind.CLOCK:
        return number("segments", "Segments", value, 1, MAX_SEGMENTS)
    label = "Minutes between" if kind == Tracker.Kind.REPEAT else "Minutes"
    return number("minutes", label, value, 1, 10**9)


def _edit_form(tracker: Tracker) -> Form:
    key, running, is_event = tracker.id, tracker.started is not None, tracker.kind == "event"
    inputs = (
        replace(_NAME, value=tracker.name),
        *(() if is_event else (_length_input(tracker.kind, tracker.length),)),
        replace(_NOTE, value=tracker.note),
        version_input(tracker.name, tracker.note, str(tracker.length)),
    )
    sight = "Show to the table" if tracker.secret else "Make it secret"
    others = (
        tracker.filled and tap("Empty a segment", "fill_tracker", tracker=key, by=-1),
        running and not is_event and tap("Start again", "start_tracker", tracker=key),
        running and not is_event and tap("Stop", "stop_tracker", tracker=key),
        tap(sight, "show_tracker", tracker=key, secret=not tracker.secret),
        tap("Remove", "remove_tracker", tracker=key),
    )
    taps = (replace(one, group="Or") for one in others if isinstance(one, Tap))
    return Form(tracker.name, inputs, (primary(tap("Save", "edit_tracker", tracker=key)), *taps))


def _adding(viewer: Viewer) -> tuple[Control, ...]:
    def form(kind: str, gloss: str, *inputs: Input) -> Form:
        start = primary(tap("Start it", "add_tracker", kind=kind))
        return Form(kind.capitalize(), (_NAME, *inputs), (start,), gloss=gloss)

    table = one_of("table", "It rolls", [("", "No table"), *rollable_names(viewer).items()])
    hour, hidden = number("hour", "Hour", None, 0, 23), replace(_SECRET, value="true")
    date = _date_inputs(viewer.state.calendar)
    torch = tap("Light a torch", "add_tracker", name="Torch", kind="countdown", minutes=60)
    return (
        replace(torch, hint="A countdown of an hour, which everyone sees"),
        form("countdown", "It runs out", _length_input("countdown", 60), _NOTE, _SECRET),
        form(
            "repeat", "It rolls a table every so often", _length_input("repeat", 20), table, hidden
        ),
        form("clock", "You fill its segments", _length_input("clock", 6), _NOTE, _SECRET),
        form("event", "It happens on a date", *date, hour, _NOTE, _SECRET),
    )


def _date_inputs(calendar: Calendar) -> tuple[Input, ...]:
    """They hold no date, so that the form is not sent again whenever the clock moves."""
    day = number("day", "Day", None, 1, MAX_DAYS_IN_A_MONTH)
    if not calendar.months:
        return day, number("month", "Month, if not this one", None, 1, 100_000)
    months = [("", "This month"), *((str(n), m.name) for n, m in enumerate(calendar.months, 1))]
    year = number("year", "Year, if not this one", None, -99_999, 99_999)
    return day, one_of("month", "Month", months), year


def calendar_texts(calendar: Calendar) -> tuple[str, str]:
    """Its months and its weekdays, as its form holds them."""
    return "\n".join(f"{m.name} {m.days}" for m in calendar.months), ", ".join(calendar.weekdays)


def calendar_settings(viewer: Viewer) -> tuple[str, Form]:
    """What day it is, and the form that changes the calendar."""
    calendar = viewer.state.calendar
    months, weekdays = calendar_texts(calendar)
    inputs = (
        Input("months", "Months", "lines", months, hint="One to a line, with its days: Thaw 28."),
        Input("weekdays", "Weekdays", value=weekdays, hint="With commas between them."),
        number("day", "Today is day", None, 1, MAX_DAYS_IN_A_MONTH),
        Input("month", "Of the month"),
        number("year", "In the year", None, -99_999, 99_999),
        Input("weekday", "And the weekday is"),
        version_input(months, weekdays),
    )
    hint = "No time passes. Leave today’s date empty to keep it."
    form = Form("Name the calendar", inputs, (primary(tap("Save", "set_calendar")),), hint=hint)
    return calendar.format_time(viewer.state.campaign.clock), form


def tracker_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    for row in _rows(viewer):
        yield LinkTarget(row.id, "tracker", row.kind, row.name, f"{viewer.url('table')}#trackers")


def searchable_trackers(viewer: Viewer) -> Iterator[SearchDocument]:
    url = f"{viewer.url('table')}#trackers"
    for view in tracker_views(viewer):
        yield SearchDocument(view.id, view.kind, view.name, url, (view.standing, view.note))


def tracker_controls(viewer: Viewer, key: str) -> tuple[Control, ...]:
    view = _view(viewer, find_tracker(viewer, key))
    return tuple(filter(None, (view.step, view.edit and replace(view.edit, label="Change"))))


def tracker_preview(viewer: Viewer, key: str) -> Preview:
    view = _view(viewer, find_tracker(viewer, key))
    state = f"{view.standing[0].upper()}{view.standing[1:]}.{' It is secret.' * view.secret}"
    return Preview((state, view.note), tracker_controls(viewer, key))
