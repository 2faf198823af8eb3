"""The dates that are to come, which everyone at the table may read, with who can make each."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.engine.viewer import Viewer
from campaigns.schedule.models import MAX_HOURS, DateAnswer, SessionDate
from campaigns.schedule.times import as_typed, in_words
from rules.controls import Tap, tap
from rules.refusal import NotFound

MAX_DATES = 6


@dataclass(frozen=True)
class AnswerView:
    label: str
    names: tuple[str, ...]
    is_mine: bool
    give: Tap


@dataclass(frozen=True)
class DateView:
    id: str
    starts_at: datetime
    ends_at: datetime
    # In the referee's zone, until a script puts it in the device's own.
    when: str
    place: str
    settled: bool
    answers: tuple[AnswerView, ...]
    # The players who have not answered.
    awaited: tuple[str, ...]
    choose: Tap | None


@dataclass(frozen=True)
class PlanForm:
    """It starts from the dates that are to come, or else from the last one's details."""

    starts: tuple[str, ...]
    time_zone: str
    hours: str
    place: str


@dataclass(frozen=True)
class NextSession:
    dates: tuple[DateView, ...]
    plan: PlanForm | None


def coming_dates(viewer: Viewer) -> list[SessionDate]:
    dates = SessionDate.objects.filter(campaign=viewer.campaign_id, removed=False)
    now = timezone.now()
    recent = dates.filter(starts_at__gt=now - timedelta(hours=MAX_HOURS))
    return [date for date in recent.order_by("starts_at", "id") if date.ends_at > now]


def date_views(viewer: Viewer) -> tuple[DateView, ...]:
    return _views(viewer, coming_dates(viewer))


def _views(viewer: Viewer, dates: list[SessionDate]) -> tuple[DateView, ...]:
    rows = DateAnswer.objects.filter(date__in=dates, removed=False).order_by("created_at")
    answers = {(row.date_id, row.member_id): row.answer for row in rows}
    return tuple(_view(viewer, date, answers) for date in dates)


def next_session(viewer: Viewer) -> NextSession:
    dates = coming_dates(viewer)
    return NextSession(_views(viewer, dates), _plan_form(viewer, dates) if viewer.referee else None)


def settled_date(viewer: Viewer) -> SessionDate:
    if found := [date for date in coming_dates(viewer) if date.settled]:
        return found[-1]
    raise NotFound("The next session has no date yet.")


def _view(viewer: Viewer, date: SessionDate, answers: dict[tuple[str, str], str]) -> DateView:
    said = {member: answers.get((date.id, member.id)) for member in viewer.members}
    may_choose = viewer.referee and not date.settled
    return DateView(
        id=date.id,
        starts_at=date.starts_at,
        ends_at=date.ends_at,
        when=in_words(date.starts_at, date.time_zone),
        place=date.place,
        settled=date.settled,
        answers=tuple(
            AnswerView(
                str(label),
                tuple(member.name for member, answer in said.items() if answer == value),
                said.get(viewer.member) == value,
                tap(str(label), "answer_date", date=date.id, answer=value),
            )
            for value, label in DateAnswer.Answer.choices
        ),
        awaited=tuple(m.name for m, answer in said.items() if not (answer or m.referee)),
        choose=tap("Choose this date", "choose_date", date=date.id) if may_choose else None,
    )


def _plan_form(viewer: Viewer, coming: list[SessionDate]) -> PlanForm:
    dates = SessionDate.objects.filter(campaign=viewer.campaign_id, removed=False)
    last = dates.order_by("starts_at", "id").last()
    ahead = [date for date in coming if date.starts_at > timezone.now()]
    starts = [as_typed(date.starts_at, date.time_zone) for date in ahead]
    starts += [""] * (MAX_DATES - len(starts))
    if last is None:
        return PlanForm(tuple(starts), "", "4", "")
    return PlanForm(tuple(starts), last.time_zone, f"{last.minutes / 60:.4g}", last.place)
