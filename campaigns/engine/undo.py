"""Undo is a new entry that puts before-images back. What it undid stays in the log, struck out."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Max, Model, QuerySet

from campaigns.engine.command import CommandContext, CommandResult, command
from campaigns.engine.ledger import REMOVED, ChangeRecord, overlap
from campaigns.engine.registries import AFTER_UNDO
from campaigns.engine.selectors.disclosures import undone_disclosures
from campaigns.engine.selectors.log import lines_for, readable_by, reveals_of, why_not_undo
from campaigns.models import Audience, Change, Entry, Seat
from campaigns.models.log import LOG_LINES
from rules.log import LogLine
from rules.moves import Args, Id, Who
from rules.refusal import Forbidden, NotFound, Refusal


class OnEntry(Args):
    entry: Id


def visible_entry(ctx: CommandContext, key: str) -> Entry:
    entry = readable_by(ctx.member).filter(id=key).first()
    if entry is None:
        raise NotFound("There is no such entry in the log.")
    return entry


@command(Who.ANYONE)
def undo(ctx: CommandContext, args: OnEntry) -> CommandResult:
    """Take back an entry. Undoing an undo restores what it took back."""
    entry = visible_entry(ctx, args.entry)
    if refusal := why_not_undo(entry, ctx.member):
        raise refusal
    _refuse_if_character_reassigned(ctx, entry)
    for reveal in reveals_of(entry).filter(undone=False) if entry.revealed else ():
        _revert(ctx, reveal)
    _revert(ctx, entry)
    # Every viewer's push is about to ask, and can then do without the database.
    undone_disclosures([entry])
    for listener in AFTER_UNDO:
        listener(ctx, entry)
    if is_reveal := entry.command == "reveal":
        Entry.objects.filter(id=entry.amends_id or "").update(revealed=False)

    # The entry is shown to whoever knew of the first one, and to nobody else.
    return CommandResult(
        (_undo_line(entry),),
        audience=Audience.TABLE if entry.revealed else entry.audience,
        recipient=entry.recipient_id or entry.member_id,
        amends=entry,
        is_undo=not entry.is_undo,
        # Reveal is offered again in place of Restore.
        undoable=bool(ctx.ledger.changes) and not is_reveal,
    )


def refuse_to_show_secret_words(
    ctx: CommandContext, entry: Entry, in_sight: QuerySet[Any], fields: tuple[str, ...]
) -> None:
    """For `AFTER_UNDO`. What was replaced in secret stays so, once players can see its row."""
    label = in_sight.model._meta.label_lower
    rows = [c.row for c in ctx.ledger.changes if c.model == label and c.field in fields]
    if rows and entry.audience != Audience.TABLE and (row := in_sight.filter(id__in=rows).first()):
        raise Refusal(f"That would show the table what was secret. Change {row.name} instead.")


def _revert(ctx: CommandContext, entry: Entry) -> None:
    stored = entry.changes.order_by("id").values_list(*ChangeRecord._fields)
    changes = [ChangeRecord(*one) for one in stored]
    rows = _rows(ctx, changes)
    if entry.is_undo:
        _refuse_if_base_changed(entry, changes, rows)
    else:
        _refuse_if_changed_later(ctx, entry, changes)
    ctx.ledger.restore(changes, rows)
    entry.undone = True
    entry.save(update_fields=["undone"])


def _undo_line(entry: Entry) -> LogLine:
    lines = LOG_LINES.validate_python(entry.beats)
    # A reveal opens with a line of its own.
    first = sorted(lines[entry.command == "reveal" :], key=lambda line: line.secret)[0]
    text = first.text.removeprefix("Undone: ").removeprefix("Restored: ")
    return LogLine(f"{'Restored' if entry.is_undo else 'Undone'}: {text}", secret=first.secret)


def _refuse_if_character_reassigned(ctx: CommandContext, entry: Entry) -> None:
    """A player who has lost a character cannot go on changing it by undoing their old taps."""
    if ctx.member.referee or entry.character_id is None:
        return
    seat = Seat.objects.get(character=entry.character_id)
    theirs = ctx.member.id in (seat.member_id, seat.lent_to_id)
    if not theirs and entry.changes.filter(row__in=(seat.id, seat.character_id)).exists():
        raise Forbidden("That character is not yours to change now. Ask the referee.")


def _rows(ctx: CommandContext, changes: Sequence[ChangeRecord]) -> dict[str, Model]:
    # The campaign's row is the instance that `write_entry` goes on to use.
    rows: dict[str, Model] = {ctx.state.campaign.id: ctx.state.campaign}
    written = [change for change in changes if change.field != REMOVED and change.row not in rows]
    for label in {change.model for change in written}:
        wanted = [change.row for change in written if change.model == label]
        rows |= apps.get_model(label)._default_manager.in_bulk(wanted)
    return rows


def _refuse_if_changed_later(
    ctx: CommandContext, entry: Entry, changes: Sequence[ChangeRecord]
) -> None:
    if not changes:
        return
    touched = defaultdict(list)
    for change in changes:
        touched[change.row].append(change.field)
    later = Change.objects.filter(
        row__in=entry.changes.values("row"),
        id__gt=entry.changes.aggregate(last=Max("id"))["last"],
        entry__undone=False,
        entry__is_undo=False,
    )
    for key, row, field in later.order_by("-id").values_list("entry", "row", "field").iterator():
        if any(overlap(ours, field) for ours in touched[row]):
            blocker = readable_by(ctx.member).filter(id=key).first()
            if blocker is None:
                raise Refusal("That can no longer be undone from here. Ask the referee.")
            text = lines_for(blocker, ctx.member)[0].text
            raise Refusal(f"A later change builds on this one, so undo it first: “{text[:200]}”")


def _refuse_if_base_changed(
    entry: Entry, changes: Sequence[ChangeRecord], rows: dict[str, Model]
) -> None:
    """Restoring needs what the entry was built on, and that may have been undone in its turn."""
    conflict = Refusal("Things have changed since, so this cannot be restored yet.")
    flagged = defaultdict(list)
    for (label, row, field), after in {change[:3]: change.images[1] for change in changes}.items():
        if field == REMOVED:
            flagged[label, after].append(row)
            continue
        column, _, key = field.partition(".")
        value = getattr(rows[row], column)
        if key and not isinstance(value or {}, dict):
            raise conflict
        part = (value or {}).get(key) if key else value
        now = json.loads(json.dumps(part, cls=DjangoJSONEncoder))
        if now != after or getattr(rows[row], REMOVED, False):
            raise conflict
    for (label, after), keys in flagged.items():
        stored = apps.get_model(label)._default_manager.filter(pk__in=entry.changes.values("row"))
        if not set(keys).isdisjoint(stored.filter(removed=not after).values_list("pk", flat=True)):
            raise conflict
