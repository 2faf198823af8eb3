"""What is logged when the clock moves on, by whatever command."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.engine.command import CommandContext
from campaigns.library.commands.random_tables import Dealer
from campaigns.trackers.models import Tracker
from rules.log import LogLine
from rules.refusal import Refusal
from rules.table import Status
from rules.words import listed

# A repeat that comes round more often than this in one skip is rolled once.
MAX_ROLLS = 12


def trackers_due(ctx: CommandContext, began: int) -> Iterator[LogLine]:
    campaign = ctx.state.campaign
    running = campaign.trackers.filter(removed=False, started__isnull=False)
    for tracker in running.order_by("created_at", "id"):
        if not (times := tracker.times_due(campaign.clock) - tracker.times_due(began)):
            continue
        happens = {"countdown": "runs out", "event": "is here"}.get(tracker.kind, "comes round")
        text = f"{tracker.name} {happens}{f' {times:,} times' * (times > 1)}. {tracker.note}"
        yield LogLine(text.strip(), secret=tracker.secret)
        if tracker.table:
            yield from (replace(line, secret=True) for line in _rolls(ctx, tracker, times))


def _rolls(ctx: CommandContext, tracker: Tracker, times: int) -> Iterator[LogLine]:
    """A table that cannot be rolled must not stop a player's rest, or tell them why."""
    dealer = Dealer(ctx, ctx.dice.aside())
    try:
        if times > MAX_ROLLS:
            yield LogLine("One roll stands for them all.")
        for _ in range(1 if times > MAX_ROLLS else times):
            yield from dealer.roll(tracker.table).lines
    except Refusal as refusal:
        yield LogLine(f"Its table cannot be rolled. {refusal.sentence}")


def conditions_over(ctx: CommandContext, began: int) -> Iterator[LogLine]:
    """`ctx.table` has the sheets as they were before the command."""
    state = ctx.state
    for key, creature in ctx.table.creatures.items():
        row = state.seats[key].character
        if row.removed or row.status not in (Status.ALIVE, Status.DYING):
            continue
        if names := state.game.wearing_off(creature.sheet, began, state.campaign.clock):
            text = f"{row.name} is no longer affected by {listed(names)}."
            yield LogLine(text, secret=row.hidden, concerns=(key,))
