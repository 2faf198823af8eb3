"""Undo is a new entry that puts before-images back. What it undid stays in the log, struck out."""

import json
from collections import defaultdict
from collections.abc import Sequence

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model

from campaigns.gate.command import Act, Done, command
from campaigns.gate.ledger import overlap
from campaigns.models import Change, Entry, Seat
from campaigns.projection.log import beats_for, readable_by, why_not_undo
from campaigns.stories import BEATS
from rules.moves import Args, Id, Who
from rules.refusal import Forbidden, NotFound, Refusal
from rules.story import Beat


class OnEntry(Args):
    entry: Id


def visible_entry(act: Act, key: str) -> Entry:
    entry = readable_by(act.member).filter(id=key).first()
    if entry is None:
        raise NotFound("There is no such entry in the log.")
    return entry


@command(Who.ANYONE)
def undo(act: Act, args: OnEntry) -> Done:
    """Take back an entry. Undoing an undo restores what it took back."""
    entry = visible_entry(act, args.entry)
    if refusal := why_not_undo(entry, act.member):
        raise refusal
    _refuse_if_handed_on(act, entry)
    changes = list(entry.changes.order_by("id"))
    rows = _rows(act, changes)
    if entry.is_undo:
        _refuse_if_moved_on(changes, rows)
    else:
        _refuse_if_built_upon(act, changes)
    act.ledger.put_back(changes, rows)
    entry.undone = True
    entry.save(update_fields=["undone"])

    # The entry is told to whoever knew of the first one, and to nobody else.
    return Done(
        (_retold(entry),),
        audience=entry.audience,
        recipient=entry.recipient_id or entry.member_id,
        amends=entry,
        is_undo=not entry.is_undo,
        undoable=bool(changes),
    )


def _retold(entry: Entry) -> Beat:
    told = sorted(BEATS.validate_python(entry.beats), key=lambda beat: beat.secret)[0]
    text = told.text.removeprefix("Undone: ").removeprefix("Restored: ")
    return Beat(f"{'Restored' if entry.is_undo else 'Undone'}: {text}", secret=told.secret)


def _refuse_if_handed_on(act: Act, entry: Entry) -> None:
    """A player who has lost a character cannot go on changing it by undoing their old taps."""
    if act.member.referee or entry.character_id is None:
        return
    seat = Seat.objects.get(character=entry.character_id)
    theirs = act.member.id in (seat.member_id, seat.lent_to_id)
    if not theirs and entry.changes.filter(row__in=(seat.id, seat.character_id)).exists():
        raise Forbidden("That character is not yours to change now. Ask the referee.")


def _rows(act: Act, changes: Sequence[Change]) -> dict[str, Model]:
    # The campaign's row is the one that the gate goes on to write the entry from.
    rows: dict[str, Model] = {act.state.campaign.id: act.state.campaign}
    for label in {change.model for change in changes if change.row not in rows}:
        wanted = [change.row for change in changes if change.model == label]
        rows |= apps.get_model(label)._default_manager.in_bulk(wanted)
    return rows


def _refuse_if_built_upon(act: Act, changes: Sequence[Change]) -> None:
    if not changes:
        return
    touched = defaultdict(list)
    for change in changes:
        touched[change.row].append(change.field)
    later = Change.objects.filter(
        row__in=touched,
        id__gt=changes[-1].id,
        entry__undone=False,
        entry__is_undo=False,
    )
    for entry, row, field in later.order_by("-id").values_list("entry", "row", "field").iterator():
        if any(overlap(ours, field) for ours in touched[row]):
            blocker = readable_by(act.member).filter(id=entry).first()
            if blocker is None:
                raise Refusal("That can no longer be undone from here. Ask the referee.")
            told = beats_for(blocker, act.member)[0].text
            raise Refusal(f"A later change builds on this one, so undo it first: “{told[:200]}”")


def _refuse_if_moved_on(changes: Sequence[Change], rows: dict[str, Model]) -> None:
    """Restoring needs what the entry was built on, and that may have been undone in its turn."""
    for (row, field), left in {(c.row, c.field): c.images[1] for c in changes}.items():
        column, _, key = field.partition(".")
        value = getattr(rows[row], column)
        now = json.loads(json.dumps(value.get(key) if key else value, cls=DjangoJSONEncoder))
        if now != left or (column != "removed" and getattr(rows[row], "removed", False)):
            raise Refusal("Things have changed since, so this cannot be restored yet.")
