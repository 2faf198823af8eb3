"""A referee's answer to those who ask for their seats on another device."""

from typing import Annotated

from pydantic import Field

from campaigns.accounts.commands.handover import hand_over
from campaigns.accounts.commands.seat_requests import MOST_WAITING
from campaigns.accounts.selectors.seats import waiting_in
from campaigns.engine.command import Act, Done, command
from campaigns.models import Handover, SeatRequest
from rules.log import LogLine
from rules.moves import Args, Id, Who
from rules.refusal import NotFound, Refusal


class OnRequests(Args):
    requests: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_WAITING)]


@command(Who.REFEREE)
def grant_seats(act: Act, args: OnRequests) -> Done:
    """Give each of these askers the seat that they ask for, with its holder's private notes."""
    requests = _waiting(act, args)
    if len({request.member_id for request in requests}) < len(requests):
        raise Refusal("Two of these ask for the same seat. Let in one of them.")
    beats = []
    for request in requests:
        member = act.state.members[request.member_id]
        # An earlier asker may have given up this seat for another.
        if not member.removed:
            hand_over(act, member, request.account, vouched_by=act.member.name)
            beats.append(LogLine(f"{member.name} is back at the table, on another device."))
    return Done(tuple(beats), undoable=False)


@command(Who.REFEREE)
def refuse_seats(act: Act, args: OnRequests) -> Done:
    """Turn these requests for seats down. The seats stay with their holders."""
    beats = []
    for request in _waiting(act, args):
        request.refused = True
        request.save(update_fields=["refused"])
        former = Handover.objects.filter(member=request.member_id, former=request.account_id)
        former.update(may_ask_back=False)
        name = act.state.members[request.member_id].name
        beats.append(LogLine(f"A request for {name}’s seat is refused.", secret=True))
    return Done(tuple(beats), undoable=False)


def _waiting(act: Act, args: OnRequests) -> list[SeatRequest]:
    """Another referee may have answered some of them, or their askers withdrawn them."""
    found = waiting_in(act.state.campaign.id).filter(id__in=args.requests)
    if not (requests := list(found.exclude(member=act.member).select_related("account"))):
        raise NotFound("That request is no longer waiting.")
    return requests
