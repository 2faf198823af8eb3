"""The two ends of every change: the campaign's lock, and the entry in its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.utils import timezone

from campaigns.engine.command import CommandContext, CommandResult
from campaigns.engine.db import transactions, writes
from campaigns.engine.db.notifications import notify
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.listeners import AFTER_ENTRY, BEFORE_ENTRY
from campaigns.engine.log_codecs import LOG_LINES, THROWS
from campaigns.engine.played import as_topic
from campaigns.engine.quota import refuse_if_over_quota
from campaigns.engine.state import State
from campaigns.models import Audience, Campaign, Entry, Shelved
from campaigns.registry import Registry
from rules.refusal import NotFound
from sheets.ids import new_id
from sheets.models import Character

# One-to-one relations of a campaign that the lock's query joins, to spare every tap a query.
JOINED_ON_LOCK: Registry[str] = Registry()


@cache
def _lock_query() -> Prepared[Campaign]:
    return Prepared(
        lambda key: Campaign.objects.select_for_update(no_key=True, of=["self"]).filter(id=key),
        along=list(JOINED_ON_LOCK),
    )


@contextmanager
def lock_campaign(campaign: str) -> Iterator[State]:
    """One writer at a time for each campaign. Every screen hears of it after the commit."""
    with transactions.write_transaction():
        if (found := _lock_query().first(campaign)) is None:
            raise NotFound("There is no such campaign, or you are not at its table.")
        state = State(found)
        yield state
        notify(as_topic(campaign, state.played))


def write_entry(
    ctx: CommandContext,
    done: CommandResult,
    name: str,
    *,
    key: str = "",
    roll: bool = False,
    named: str | None = None,
) -> Entry | None:
    """Log what was done, in the same transaction."""
    if not done.beats and not ctx.ledger.changes:
        return None
    for before in BEFORE_ENTRY:
        before(ctx)
    campaign = ctx.state.campaign
    refuse_if_over_quota(campaign, ctx.ledger.changes)
    campaign.revision += 1
    audience = done.audience or ctx.audience
    if all(beat.secret for beat in done.beats):
        audience = Audience.SECRET
    # Players see this date, so a secret must not move it.
    if audience == Audience.TABLE:
        campaign.played_at = timezone.now()
    if ctx.ledger.rows(Shelved):
        campaign.library_stamp = new_id()
    writes.update(campaign, ["revision", "played_at", "library_stamp"])

    if done.amends:
        named = done.amends.character_id
    elif named not in ctx.state.seats:
        named = None
    about = [named, *ctx.ledger.rows(Character), *(done.amends.about if done.amends else ())]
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
        recipient_id=done.recipient,
        beats=LOG_LINES.dump_python(done.beats, mode="json", exclude_defaults=True),
        throws=THROWS.dump_python(tuple(ctx.dice.throws), mode="json", exclude_defaults=True),
        answer=dict(done.answer),
        is_roll=roll,
        undoable=done.undoable,
        amends=done.amends,
        is_undo=done.is_undo,
    )
    writes.Batch([entry]).insert()
    writes.insert_changes(entry.id, ctx.ledger.changes)
    for after in AFTER_ENTRY:
        after(ctx, entry)
    return entry


def _session_just_ended(ctx: CommandContext) -> str | None:
    """The entry that ends a session is its last."""
    return next((c.images[0] for c in ctx.ledger.changes if c.field == "session_id"), None)
