"""Moving the campaign's clock."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from rules.clock import MINUTES_IN, format_duration, format_time
from rules.moves import Args, Who
from rules.refusal import Refusal


class While(Args):
    amount: Annotated[int, Field(ge=-100_000, le=100_000)]
    unit: Literal["minute", "hour", "day", "month"] = "minute"


@command(Who.REFEREE)
def pass_time(ctx: CommandContext, args: While) -> CommandResult:
    """Move the clock on. A negative amount sets it back."""
    campaign, minutes = ctx.state.campaign, args.amount * MINUTES_IN[args.unit]
    if minutes == 0:
        raise Refusal("Name an amount other than 0.", field="amount")
    if campaign.clock + minutes < 0:
        raise Refusal("That is before the campaign’s first day.", field="amount")
    ctx.ledger.set(campaign, clock=campaign.clock + minutes)
    verb = "moves on" if minutes > 0 else "goes back"
    text = f"The clock {verb} {format_duration(abs(minutes))}, to {format_time(campaign.clock)}."
    return logged(text, clock=campaign.clock)
