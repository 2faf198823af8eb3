"""The one write path: lock the campaign, authorize and run a command, and log its entry."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random, SystemRandom
from typing import Annotated, Any

from django.utils import timezone
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from campaigns.engine.aftermath import let_time_pass, refuse_overloads, settle_cards
from campaigns.engine.catalogue import find_command, shared_commands
from campaigns.engine.command import Command, CommandContext, CommandResult
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.jobs import job_slot
from campaigns.engine.lock import lock_campaign
from campaigns.engine.quota import refuse_if_over_quota
from campaigns.engine.registries import AFTER_ENTRY, BEFORE_ENTRY, TIME_PASSED
from campaigns.engine.state import State, read_campaign
from campaigns.engine.validation import validated
from campaigns.engine.viewer import Viewer
from campaigns.models import Audience, Entry, Member
from campaigns.models.log import LOG_LINES, THROWS
from rules.dice.source import Dice
from rules.game import AnyTable
from rules.moves import Args, Id, Who, clean_text
from rules.refusal import Forbidden, NotFound, Refusal
from sheets.ids import new_id
from sheets.models import Character

_SYSTEM_RANDOM = SystemRandom()
_NOT_SEATED = "You are no longer at this table."
_ENTRY_BY_KEY = Prepared(lambda member, key: Entry.objects.filter(member=member, key=key))


class CommandRequest(BaseModel):
    """A command as it was sent. Whatever else it holds are the command's own arguments."""

    model_config = ConfigDict(frozen=True, extra="allow")

    command: Id
    # The idempotency key, made at the tap. A request sent again with it changes nothing more.
    key: Annotated[str, Field(min_length=1, max_length=200), BeforeValidator(clean_text)] = Field(
        default_factory=new_id
    )
    faces: Annotated[tuple[int, ...], Field(max_length=2000)] | None = None
    # Let the server roll whatever `faces` leave unrolled.
    roll_rest: bool = False
    audience: Audience = Audience.TABLE


@dataclass(frozen=True)
class Receipt:
    """Holds secrets like the state it came from. Show it only through selectors."""

    state: State
    member: Member
    entry: Entry | None


def execute_command(
    member: Member, payload: Mapping[str, object], *, generator: Random = _SYSTEM_RANDOM
) -> Receipt:
    """Run one command atomically, or raise a Refusal. Pages, the API and the demo all call this."""
    request = validated(CommandRequest, payload)
    command = shared_commands().get(request.command)
    if command is None or command.before_lock is None:
        return _execute_locked(member, request, generator, request.model_extra)
    # The slot is held until the commit, so that a request sent twice at once is worked on once.
    with job_slot(member.account_id):
        if (campaign := read_campaign(member.campaign_id)) is None:
            raise NotFound(_NOT_SEATED)
        state = State(campaign)
        current = _current_member(state, member)
        if earlier := _ENTRY_BY_KEY.first(current.id, request.key):
            return Receipt(state, current, earlier)
        viewer = Viewer(state, current)
        args = _authorize(viewer.table, command, request.model_extra)
        _check_audience(current, command, request.audience)
        return _execute_locked(member, request, generator, args, command.before_lock(viewer, args))


def _current_member(state: State, member: Member) -> Member:
    """The member may have been removed or replaced while waiting."""
    current = state.members[member.id]
    if current.removed or current.account_id != member.account_id or state.campaign.removed_at:
        raise NotFound(_NOT_SEATED)
    return current


def _execute_locked(
    member: Member,
    request: CommandRequest,
    generator: Random,
    arguments: object,
    ready: object = None,
) -> Receipt:
    with lock_campaign(member.campaign_id) as state:
        current = _current_member(state, member)
        if earlier := _ENTRY_BY_KEY.first(current.id, request.key):
            return Receipt(state, current, earlier)

        command = find_command(state.campaign.game, request.command)
        dice = Dice(generator, request.faces, roll_rest=request.roll_rest)
        ctx = CommandContext(state, current, dice, request.audience, ready=ready)
        args = _authorize(ctx.table, command, arguments)
        _check_audience(current, command, request.audience)
        began = state.campaign.clock
        result = command.run(ctx, args)
        dice.refuse_leftovers()
        if command.name not in state.game.moves_by_name and not result.is_undo:
            refuse_overloads(ctx)
            result = replace(result, lines=(*result.lines, *settle_cards(ctx)))
        if state.campaign.clock > began and result.amends is None:
            due = [line for listener in TIME_PASSED for line in listener(ctx, began)]
            result = replace(result, lines=(*result.lines, *let_time_pass(ctx, began), *due))
        named = getattr(args, "character", None)
        counts_as_roll = command.counts_as_roll and command.who is not Who.REFEREE
        roll = command.roll or (counts_as_roll and bool(dice.throws))
        entry = write_entry(ctx, result, command.name, key=request.key, roll=roll, named=named)
        return Receipt(state, current, entry)


@dataclass(frozen=True)
class CommandOdds:
    chance: Fraction | None
    caption: str | None


def odds_of(viewer: Viewer, payload: Mapping[str, object]) -> CommandOdds:
    """The odds of a command, from the table as its sender knows it. Nothing is rolled."""
    request = validated(CommandRequest, payload)
    command = find_command(viewer.game.key, request.command)
    args = _authorize(viewer.table, command, request.model_extra)
    return CommandOdds(
        command.chance(viewer.game, viewer.table, args) if command.chance else None,
        command.caption(viewer.game, viewer.table, args) if command.caption else None,
    )


def _authorize(table: AnyTable, command: Command[Any], raw: object) -> Args:
    if command.who is Who.REFEREE and not table.viewer.referee:
        raise Forbidden("Only the referee can do that.")
    args: Args = validated(command.args, raw)
    if command.who is Who.OWNER:
        table.run_by_viewer(getattr(args, "character", None) or "")
    return args


def _check_audience(member: Member, command: Command[Any], audience: Audience) -> None:
    if audience != Audience.TABLE and not command.can_be_private:
        raise Refusal("Only rolls and messages can be kept from the table.", field="audience")
    if audience == Audience.SECRET and not member.referee:
        raise Forbidden("Only the referee can roll in secret.", field="audience")


def write_entry(
    ctx: CommandContext,
    result: CommandResult,
    name: str,
    *,
    key: str = "",
    roll: bool = False,
    named: str | None = None,
) -> Entry | None:
    """Log what was done, in the same transaction. `named` is the character in the arguments."""
    if not result.lines and not ctx.ledger.changes:
        return None
    for before in BEFORE_ENTRY:
        before(ctx)
    campaign = ctx.state.campaign
    refuse_if_over_quota(campaign, ctx.ledger.changes)
    campaign.revision += 1
    audience = result.audience or ctx.audience
    if all(line.secret for line in result.lines):
        audience = Audience.SECRET
    # Players see this date, so a secret must not move it.
    if audience == Audience.TABLE:
        campaign.played_at = timezone.now()

    if amended := result.amends:
        named = amended.character_id
    elif named not in ctx.state.seats:
        named = None
    about = [named, *ctx.ledger.rows(Character), *(amended.about if amended else ())]
    entry = Entry(
        campaign=campaign,
        number=campaign.revision,
        session_id=campaign.session_id or _session_just_ended(ctx),
        clock=campaign.clock,
        member=ctx.member,
        as_referee=ctx.table.viewer.referee,
        key=key or new_id(),
        command=name,
        character_id=named,
        about=list(dict.fromkeys(filter(None, about))),
        audience=audience,
        recipient_id=result.recipient,
        beats=LOG_LINES.dump_python(result.lines, mode="json", exclude_defaults=True),
        throws=THROWS.dump_python(tuple(ctx.dice.throws), mode="json", exclude_defaults=True),
        answer=dict(result.answer),
        is_roll=roll,
        undoable=result.undoable,
        amends=amended,
        is_undo=result.is_undo,
    )
    entry.save(force_insert=True)
    ctx.ledger.store_changes(entry)
    ctx.state.entries.append(entry)
    for after in AFTER_ENTRY:
        after(ctx, entry)
    return entry


def _session_just_ended(ctx: CommandContext) -> str | None:
    """The entry that ends a session is its last."""
    return next((c.images[0] for c in ctx.ledger.changes if c.field == "session_id"), None)
