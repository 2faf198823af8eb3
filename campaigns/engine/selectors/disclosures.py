"""Entries that told or showed something, which an undo takes from those who read them.

Any other entry is bookkeeping, and stays in the log struck out. A change to a field that is not
listed here counts as a disclosure, so that a new kind of secret is safe from the start.
"""

from collections.abc import Iterable, Mapping

from django.db.models import Exists, OuterRef, Q

from campaigns.engine.db.prepared import Prepared
from campaigns.models import Audience, Change, Entry
from rules.cache import cached

_BOOKKEEPING = (
    Q(model__in=("campaigns.campaign", "campaigns.member", "campaigns.seat"))
    | Q(model="campaigns.gamesession") & ~Q(field__in=("title", "published"))
    | Q(model="sheets.character") & ~Q(field__in=("name", "hidden", "removed"))
    | Q(model="sheets.character", entry__as_referee=False)
    | Q(model="sheets.card", field__in=("spent", "tried", "attuned_to_id", "wielded_by_id"))
    | Q(model="sheets.deck", field__in=("loot_gold", "stash_gold"))
)
_CHANGES = Change.objects.filter(entry=OuterRef("id"))
_DISCLOSING = (
    Q(command__in=("note", "reveal", "roll_table"))
    | Exists(_CHANGES.exclude(_BOOKKEEPING))
    # With nothing changed, the words were all that there was to it.
    | Q(as_referee=True) & ~Exists(_CHANGES)
)
_DISCLOSURES = Prepared(
    lambda ids: Entry.objects.filter(_DISCLOSING, id__in=ids).values_list("id", "command")
)


def undone_disclosures(entries: Iterable[Entry]) -> dict[str, str]:
    """For each that is one, or is the undo of one, the command that made the disclosure."""
    undone = {
        entry.id: entry.amends_id if entry.is_undo else entry.id
        for entry in entries
        if (entry.undone or entry.is_undo) and entry.audience in (Audience.TABLE, Audience.PRIVATE)
    }
    if not undone:
        return {}
    commands = _commands_among(tuple(sorted(filter(None, set(undone.values())))))
    return {key: commands[subject] for key, subject in undone.items() if subject in commands}


@cached(megabytes=1)
def _commands_among(entries: tuple[str, ...]) -> Mapping[str | None, str]:
    """What an entry did never changes, and every viewer asks about the same ones."""
    return dict(_DISCLOSURES.values(entries)) if entries else {}
