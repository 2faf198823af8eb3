"""Commands for the table as a whole: notes in the log, revealing an entry, and the clock."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from campaigns.cards.commands.lore import learn_on_reveal
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.selectors.log import can_reveal
from campaigns.engine.undo import OnEntry, visible_entry
from campaigns.models import Audience
from campaigns.models.log import LOG_LINES
from rules.clock import MINUTES_IN, format_duration
from rules.log import LogLine
from rules.moves import Args, Id, Prose, Who
from rules.refusal import Forbidden, Refusal
from rules.words import counted


class Note(Args):
    text: Annotated[Prose, Field(min_length=1)]
    secret: bool = False
    to: Id | None = None


@command(Who.ANYONE, can_be_private=True)
def note(ctx: CommandContext, args: Note) -> CommandResult:
    """Write in the log. `secret` keeps it from other players; `to` is a referee's whisper."""
    result = CommandResult((LogLine(args.text),))
    if args.to:
        if not ctx.member.referee:
            raise Forbidden("Only the referee can whisper to one player.", field="to")
        return replace(result, audience=Audience.PRIVATE, recipient=ctx.member_by_id(args.to).id)
    if args.secret:
        return replace(result, audience=Audience.SECRET if ctx.member.referee else Audience.PRIVATE)
    return result


@command(Who.REFEREE)
def reveal(ctx: CommandContext, args: OnEntry) -> CommandResult:
    """Show the table a secret or blind roll or note."""
    entry = visible_entry(ctx, args.entry)
    if not can_reveal(entry):
        raise Refusal("There is nothing there left to reveal.")
    entry.revealed = True
    entry.save(update_fields=["revealed"])
    learn_on_reveal(ctx, entry)
    beats = (beat for beat in LOG_LINES.validate_python(entry.beats) if not beat.secret)
    return CommandResult((LogLine("The referee reveals:"), *beats), amends=entry)


class While(Args):
    amount: Annotated[int, Field(ge=-100_000, le=100_000)]
    unit: Literal["minute", "hour", "day", "month"] = "minute"


@command(Who.REFEREE)
def pass_time(ctx: CommandContext, args: While) -> CommandResult:
    """Move the clock on. A negative amount sets it back."""
    campaign, calendar = ctx.state.campaign, ctx.state.calendar
    minutes = args.amount * MINUTES_IN[args.unit]
    span = format_duration(abs(minutes), "day" if calendar.months else "month")
    if args.unit == "month":
        minutes = calendar.months_after(campaign.clock, args.amount) - campaign.clock
        span = counted(abs(args.amount), "month")
    if minutes == 0:
        raise Refusal("Name an amount other than 0.", field="amount")
    if campaign.clock + minutes < 0:
        raise Refusal("That is before the campaign’s first day.", field="amount")
    ctx.ledger.set(campaign, clock=campaign.clock + minutes)
    verb = "moves on" if minutes > 0 else "goes back"
    text = f"The clock {verb} {span}, to {calendar.format_time(campaign.clock)}."
    return logged(text, clock=campaign.clock)
