"""Where the party's gold came from and went, read from the changes that are still in force."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaigns.gate.ledger import REMOVED
from campaigns.models import Change, Entry
from campaigns.projection.log import beats_for, readable_by
from campaigns.projection.sight import Sight
from campaigns.treasure.purses import PILES
from rules.refusal import NotFound
from sheets.models import Character

PAGE = 50
_PILE_LABELS = {"loot": "Loot pile", "stash": "Party stash"}


@dataclass(frozen=True)
class Account:
    # A character's id, or the name of a pile.
    key: str
    name: str
    gold: int
    # Whether the character is still at the table.
    here: bool = True


@dataclass(frozen=True)
class Posting:
    account: str
    amount: int
    balance: int

    @property
    def figure(self) -> str:
        return f"{self.amount:+,}".replace("-", "−")


@dataclass(frozen=True)
class LedgerLine:
    entry: str
    made_at: datetime
    text: str
    postings: tuple[Posting, ...]


@dataclass(frozen=True)
class GoldLedger:
    accounts: tuple[Account, ...]
    total: int
    # The key of the one account that is shown, if only one is.
    chosen: str
    lines: tuple[LedgerLine, ...]
    # The entry to go on from, if there are older lines.
    more: str | None
    url: str


def in_force(sight: Sight) -> QuerySet[Entry]:
    """An undo and what it undid cancel out. Restoring makes the changes again, in a new entry."""
    return readable_by(sight.member).filter(undone=False, is_undo=False)


def gold_ledger(sight: Sight, chosen: str = "", past: str = "") -> GoldLedger:
    """Newest first. Foes' purses are in nobody's ledger: their gold appears when it is looted."""
    deck = sight.state.campaign.deck
    first = Change.objects.filter(row=OuterRef("id"), field="gold").order_by("id")
    everyone = (
        Character.objects.filter(seat__campaign=sight.state.campaign, foe=False)
        .annotate(first_change=Subquery(first.values("images")[:1]))
        .order_by("seat__place")
        .values_list("id", "name", "gold", "removed", "first_change")
    )
    accounts = {key: Account(key, name, gold, not gone) for key, name, gold, gone, _ in everyone}
    accounts |= {p: Account(p, _PILE_LABELS[p], getattr(deck, f"{p}_gold")) for p in PILES}
    if chosen and chosen not in accounts:
        raise NotFound("There is no such purse at this table.")
    # Gold that a character is made with is part of its row, and no change of its own.
    opening = {key: images[0] if images else gold for key, _, gold, _, images in everyone}

    def touching(keys: list[str]) -> Q:
        return (
            Q(row__in=keys, field="gold")
            | Q(row__in=[key for key in keys if opening.get(key)], field=REMOVED)
            | Q(row=deck.id, field__in=[f"{key}_gold" for key in keys if key in PILES])
        )

    wanted = Change.objects.filter(touching([chosen] if chosen else list(accounts)))
    entries = in_force(sight).filter(id__in=wanted.values("entry")).order_by("-number")
    if past:
        mark = readable_by(sight.member).filter(id=past).first() if past.isalnum() else None
        if mark is None:
            raise NotFound("There is no such entry in the log.")
        entries = entries.filter(number__lt=mark.number)
    found = list(entries[: PAGE + 1])
    changes = defaultdict(list)
    for change in wanted.filter(entry__in=found[:PAGE]).order_by("id"):
        changes[change.entry_id].append(change)
    lines = (
        LedgerLine(
            e.id, e.made_at, _told(sight, e), (*_postings(changes[e.id], accounts, opening),)
        )
        for e in found[:PAGE]
    )
    here = tuple(account for account in accounts.values() if account.here)
    return GoldLedger(
        accounts=here,
        total=sum(account.gold for account in here),
        chosen=chosen,
        lines=tuple(line for line in lines if line.postings),
        more=found[PAGE - 1].id if len(found) > PAGE else None,
        url=f"{sight.root}/treasure/ledger",
    )


def _postings(
    changes: list[Change], accounts: Mapping[str, Account], opening: Mapping[str, int]
) -> Iterator[Posting]:
    """One for each account, however often the entry touched it."""
    spans: dict[str, tuple[int, int]] = {}
    for change in changes:
        before, after = change.images
        key = change.row if change.row in accounts else change.field.removesuffix("_gold")
        if change.field == REMOVED:
            if after:
                continue
            before, after = 0, opening[key]
        spans[key] = (spans.get(key, (before,))[0], after)
    for key, (before, after) in spans.items():
        if after != before:
            yield Posting(accounts[key].name, after - before, after)


def _told(sight: Sight, entry: Entry) -> str:
    texts = [beat.text for beat in beats_for(entry, sight.member)]
    told = [text for text in texts if "gold" in text] or texts[:1]
    # A table's result has no full stop, and would run on into the next sentence.
    closed = (f"{text}." if text[-1].isalnum() or text[-1] == ")" else text for text in told[:-1])
    return " ".join((*closed, *told[-1:]))
