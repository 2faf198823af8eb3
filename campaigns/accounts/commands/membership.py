"""Who is at the table: opening a campaign, joining it, roles, names, removal and the invite."""

from django.db import transaction
from django.http import HttpRequest

from campaigns.accounts import sign_up_policy, throttle
from campaigns.accounts.commands.seats import NO_SUCH_SEAT, hand_over, requests_by
from campaigns.accounts.selectors.seats import may_give_up
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.execution import write_entry
from campaigns.engine.lock import lock_campaign
from campaigns.engine.registries import CAMPAIGN_OPENED
from campaigns.models import Account, Audience, Campaign, Member, OneTimeLink, SeatRequest
from campaigns.models.table import new_invite
from rules.clock import FIRST_MORNING
from rules.games import all_games
from rules.log import LogLine
from rules.moves import Args, Id, Name, Who
from rules.refusal import Forbidden, NotFound, Refusal, refuse_if_stale
from rules.words import listed
from sheets.models import Deck

MAX_MEMBERS = 100
_MAX_FORMER_INVITES = 30
BAD_INVITE = "This invite does not work. Ask the referee for the current one."


def join(campaign: Campaign, account: Account, *, name: str) -> Member:
    """Give a new seat to someone who holds the invite. Joining twice changes nothing."""
    with lock_campaign(campaign.id) as state:
        if state.campaign.invite != campaign.invite or state.campaign.removed_at:
            raise NotFound(BAD_INVITE)
        member = state.member_of(account.id)
        if member and not member.removed:
            return member
        if sum(not m.removed for m in state.members.values()) >= MAX_MEMBERS:
            raise Refusal(f"This table is full: it seats {MAX_MEMBERS}.")
        requests_by(account, campaign.id).delete()
        returning = member is not None
        member = member or Member(campaign=state.campaign, account=account, name=name)
        ctx = CommandContext(state, member)
        if returning:
            ctx.ledger.set(member, removed=False, referee=False, name=name)
        else:
            ctx.ledger.add(member)
        line = LogLine(f"{name} joins the table.")
        write_entry(ctx, CommandResult((line,), undoable=False), "join")
        return member


def take_over(place: Member, account: Account) -> Member:
    """Seat someone who holds a referee's link to a member's place."""
    with lock_campaign(place.campaign_id) as state:
        member = state.members[place.id]
        if member.removed or state.campaign.removed_at:
            raise NotFound(NO_SUCH_SEAT)
        if member.account_id == account.id:
            return member
        own = state.member_of(account.id)
        if own and not may_give_up(state, own, member):
            raise Refusal(
                "You already have a place at this table. "
                "This link is for the player who lost theirs: open it on their device."
            )
        ctx = CommandContext(state, member)
        hand_over(ctx, member, account)
        line = LogLine(f"{member.name}’s seat is taken up again through a link from the referee.")
        write_entry(ctx, CommandResult((line,), undoable=False), "take_over")
        return member


@transaction.atomic
def open_campaign(account: Account, *, name: str, game: str, solo: bool = False) -> Member:
    if game not in all_games():
        raise Refusal(f"Game must be {listed(all_games(), 'or')}.", field="game")
    if not solo:
        sign_up_policy.refuse_unless_referee(account)
    throttle.NEW_CAMPAIGNS.count(account.id)
    rules = all_games()[game]
    campaign = Campaign.objects.create(
        name=name,
        game=game,
        solo=solo,
        clock=FIRST_MORNING,
        deck=Deck.objects.create(),
        options=rules.options.dump(rules.options.type()),
        scene=rules.scene.dump(rules.scene.type()),
    )
    for listener in CAMPAIGN_OPENED:
        listener(campaign)
    return Member.objects.create(
        campaign=campaign, account=account, name=account.name, referee=True, founder=True
    )


def empty_solo(account: Account, game: str) -> Member:
    """A solo campaign to make a character in. One that was opened and left empty is used again."""
    empty = Campaign.objects.filter(solo=True, game=game, revision=0, seats=None, removed_at=None)
    found = account.memberships.filter(campaign__in=empty).first()
    return found or open_campaign(account, name="On your own", game=game, solo=True)


def campaign_for_invite(request: HttpRequest, invite: str) -> Campaign:
    """Takes the code, or the whole link."""
    attempt = throttle.INVITES_AND_LINKS.count(throttle.address(request))
    code = invite.strip().rstrip("/").rpartition("/")[2]
    matching = Campaign.objects.filter(invite=code, solo=False, removed_at=None)
    campaign = matching.first() if code.isascii() and code.isalnum() else None
    if campaign is None:
        raise NotFound(BAD_INVITE, field="invite")
    attempt.delete()
    return campaign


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
