"""A quest's state, the goals that hang on it, and the advancement that its end brings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.pages import TiedGoal, goals_of, party_goals
from campaigns.models import Change, Page
from rules.controls import Control, Form, Tap, primary, tap
from rules.widgets import Buttons, Prompt, Row, Rows


@dataclass(frozen=True)
class QuestView:
    progress: str
    label: str
    marks: tuple[Control, ...]
    advancement: tuple[Prompt, ...]
    goals: tuple[Rows]


def quest_view(viewer: Viewer, quest: Page) -> QuestView:
    tied = goals_of(viewer, [quest])[quest.id]
    return QuestView(
        progress=quest.progress,
        label=quest.get_progress_display(),
        marks=_progress_controls(quest) if viewer.referee else (),
        advancement=_advancement(viewer, quest) if viewer.referee else (),
        goals=(
            Rows(
                "Goals at stake",
                tuple(_goal_row(viewer, quest, goal) for goal in tied),
                empty="No character’s goal hangs on this yet.",
                controls=_tie_controls(viewer, quest, tied),
            ),
        ),
    )


def advancement_on(viewer: Viewer, key: str) -> tuple[Prompt, ...]:
    """An input of the page with this id, since the offer follows the log and the board."""
    if not viewer.referee:
        return ()
    state = viewer.state

    def done() -> QuerySet[Page]:
        return state.campaign.pages.filter(kind=Page.Kind.QUEST, progress=Page.Progress.DONE)

    ids = state.keep(
        "quests done", state.stamp(Page), lambda: {*done().values_list("id", flat=True)}
    )
    return _advancement(viewer, done().get(id=key)) if key in ids else ()


def quest_ending_moves(viewer: Viewer) -> list[str]:
    return [move for move, milestone in viewer.game.milestones.items() if milestone == "quest ends"]


def _progress_controls(quest: Page) -> tuple[Control, ...]:
    def mark(label: object, progress: str) -> Tap:
        return tap(str(label), "mark_quest", page=quest.id, progress=progress)

    others = (mark(label, key) for key, label in Page.Progress.choices if key != quest.progress)
    change = Form("Change", (), tuple(others), title="How does this quest stand?")
    if quest.progress == Page.Progress.OPEN:
        return mark("Mark it done", Page.Progress.DONE.value), change
    return (change,)


def _advancement(viewer: Viewer, quest: Page) -> tuple[Prompt, ...]:
    """On offer from when the quest is marked done until the game's move is next made."""
    moves = quest_ending_moves(viewer)
    if not moves or quest.progress != Page.Progress.DONE:
        return ()
    marks = Change.objects.filter(row=quest.id, field="progress", entry__undone=False)
    since = marks.order_by("-id").values_list("entry__number", flat=True).first()
    made = viewer.state.campaign.entries.filter(command__in=moves, undone=False)
    if since is None or made.filter(number__gt=since).exists():
        return ()
    controls = tuple(_advancement_control(viewer, move, quest) for move in moves)
    return (Prompt("advancement", "The quest is over. Does the party advance?", controls, "good"),)


def _advancement_control(viewer: Viewer, move: str, quest: Page) -> Control:
    """The game's own form, if its board shows one, so that the words and choices are the game's."""
    # The move is told to the whole table.
    name = "" if quest.hidden else quest.name
    for control in _board_controls(viewer):
        if isinstance(control, Form) and any(button.command == move for button in control.taps):
            named = (replace(i, value=name) if i.name == "name" else i for i in control.inputs)
            return replace(control, inputs=tuple(named), primary=True)
    button = primary(tap(move.replace("_", " ").capitalize(), move))
    return replace(button, hint=viewer.game.moves_by_name[move].run.__doc__ or "")


def _board_controls(viewer: Viewer) -> Iterator[Control]:
    if board := viewer.game.board(viewer.table):
        yield from board.controls
        for widget in board.widgets:
            yield from widget.controls if isinstance(widget, Buttons | Rows | Prompt) else ()


def _goal_row(viewer: Viewer, quest: Page, goal: TiedGoal) -> Row:
    controls = []
    if viewer.runs(goal.character):
        if not goal.met:
            met = tap("Mark met", "mark_goal", character=goal.character, goal=goal.id, met=True)
            controls.append(met)
        controls.append(tap("Untie", "untie_goal", page=quest.id, goal=goal.id))
    tags = ("Met",) if goal.met else ()
    return Row(goal.id, goal.text, goal.character_name, tags, (), tuple(controls), done=goal.met)


def _tie_controls(viewer: Viewer, quest: Page, tied: list[TiedGoal]) -> tuple[Control, ...]:
    taps = tuple(
        replace(tap(goal.text, "tie_goal", page=quest.id, goal=goal.id), group=goal.character_name)
        for goal in party_goals(viewer).values()
        if viewer.runs(goal.character) and not goal.met and goal not in tied
    )
    return (Form("Tie a goal", (), taps, title="Which goal would this meet?"),) if taps else ()
