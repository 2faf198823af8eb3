"""A referee's answer to those who ask for their seats on another device."""

from typing import Annotated

from pydantic import Field

from campaigns.accounts.commands.handover import hand_over
from campaigns.accounts.commands.seat_requests import MAX_WAITING
from campaigns.accounts.selectors.seats import waiting_in
from campaigns.engine.command import CommandContext, CommandResult, command
from campaigns.models import Handover, SeatRequest
from rules.log import LogLine
from rules.moves import Args, Id, Who
from rules.refusal import NotFound, Refusal


class OnRequests(Args):
    requests: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_WAITING)]


@command(Who.REFEREE)
def grant_seats(ctx: CommandContext, args: OnRequests) -> CommandResult:
    """Give each of these askers the seat that they ask for, with its holder's private notes."""
    requests = _waiting(ctx, args)
    if len({request.member_id for request in requests}) < len(requests):
        raise Refusal("Two of these ask for the same seat. Let in one of them.")
    beats = []
    for request in requests:
        member = ctx.state.members[request.member_id]
        # An earlier asker may have given up this seat for another.
        if not member.removed:
            hand_over(ctx, member, request.account, vouched_by=ctx.member.name)
            beats.append(LogLine(f"{member.name} is back at the table, on another device."))
    return CommandResult(tuple(beats), undoable=False)


@command(Who.REFEREE)
def refuse_seats(ctx: CommandContext, args: OnRequests) -> CommandResult:
    """Turn these requests for seats down. The seats stay with their holders."""
    beats = []
    for request in _waiting(ctx, args):
        request.refused = True
        request.save(update_fields=["refused"])
        former = Handover.objects.filter(member=request.member_id, former=request.account_id)
        former.update(may_ask_back=False)
        name = ctx.state.members[request.member_id].name
        beats.append(LogLine(f"A request for {name}’s seat is refused.", secret=True))
    return CommandResult(tuple(beats), undoable=False)


def _waiting(ctx: CommandContext, args: OnRequests) -> list[SeatRequest]:
    """Another referee may have answered some of them, or their askers withdrawn them."""
    found = waiting_in(ctx.state.campaign.id).filter(id__in=args.requests)
    if not (requests := list(found.exclude(member=ctx.member).select_related("account"))):
        raise NotFound("That request is no longer waiting.")
    return requests
