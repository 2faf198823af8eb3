"""Commands on a table's members: their roles, names and removal, and the invite."""

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.models import Audience, Member, OneTimeLink, SeatRequest
from campaigns.models.table import new_invite
from rules.log import LogLine
from rules.moves import Args, Id, Name, Who
from rules.refusal import Forbidden, Refusal, refuse_if_stale

_MAX_FORMER_INVITES = 30


class Resetting(Args):
    keep_tv: bool = False


class OnMember(Args):
    member: Id


class Role(OnMember):
    referee: bool


class Renaming(Args):
    name: Name
    version: Id | None = None


@command(Who.REFEREE)
def reset_invite(ctx: CommandContext, args: Resetting) -> CommandResult:
    """Make a new invite, and new TV links unless `keep_tv`. Nobody at the table is affected."""
    _reset_invite(ctx, keep_tv=args.keep_tv)
    text = "The invite is reset." if args.keep_tv else "The invite and the TV’s links are reset."
    return CommandResult((LogLine(text, secret=True),), undoable=False)


@command(Who.REFEREE)
def remove_member(ctx: CommandContext, args: OnMember) -> CommandResult:
    """Send someone from the table, and reset the invite that they know. Their characters stay."""
    member = not_the_founder(ctx.member_by_id(args.member))
    ctx.ledger.remove(member)
    _reset_invite(ctx, keep_tv=True)
    reset = LogLine("The invite is reset, so that it cannot let them back in.", secret=True)
    return CommandResult((LogLine(f"{member.name} is no longer at the table."), reset))


@command(Who.REFEREE)
def set_role(ctx: CommandContext, args: Role) -> CommandResult:
    """Make a member a co-referee, who sees and runs everything, or a player again."""
    member = not_the_founder(ctx.member_by_id(args.member))
    role = "a co-referee" if args.referee else "a player"
    if member.referee == args.referee:
        raise Refusal(f"{member.name} is already {role}.")
    ctx.ledger.set(member, referee=args.referee, rolls_for=Audience.TABLE.value)
    if not args.referee:
        _void_seat_links(ctx)
    return logged(f"{member.name} is now {role}.")


@command(Who.ANYONE)
def rename_me(ctx: CommandContext, args: Renaming) -> CommandResult:
    """Change what you are called at this table."""
    was = ctx.member.name
    if args.name == was:
        return CommandResult(())
    refuse_if_stale(args.version, was)
    ctx.ledger.set(ctx.member, name=args.name)
    return logged(f"{was} now goes by {args.name}.")


@command(Who.REFEREE)
def rename_campaign(ctx: CommandContext, args: Renaming) -> CommandResult:
    """Change the campaign's name."""
    campaign = ctx.state.campaign
    if args.name == campaign.name:
        return CommandResult(())
    refuse_if_stale(args.version, campaign.name)
    ctx.ledger.set(campaign, name=args.name)
    return logged(f"The campaign is now called {args.name}.")


def not_the_founder(member: Member) -> Member:
    if member.founder:
        raise Forbidden(f"{member.name} opened this campaign, and stays its referee.")
    return member


def _reset_invite(ctx: CommandContext, *, keep_tv: bool) -> None:
    # Outside the ledger: no undo may bring an old invite back.
    campaign = ctx.state.campaign
    first, *later = list[str]([*campaign.former_invites, campaign.invite])
    campaign.former_invites = [first, *later[-_MAX_FORMER_INVITES:]] if keep_tv else []
    campaign.invite = new_invite()
    campaign.save(update_fields=["invite", "former_invites"])
    SeatRequest.objects.filter(member__campaign=campaign).update(refused=True)
    _void_seat_links(ctx)


def _void_seat_links(ctx: CommandContext) -> None:
    """Whoever has been a referee may have kept a link to somebody's seat."""
    OneTimeLink.objects.filter(member__campaign=ctx.state.campaign).delete()
