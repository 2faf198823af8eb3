"""Where the party's gold came from and went, read from the changes that have not been undone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, OuterRef, Q, QuerySet, Subquery

from campaigns.engine.ledger import REMOVED
from campaigns.engine.selectors.log import lines_for, readable_by
from campaigns.engine.viewer import Viewer
from campaigns.models import Change, Entry
from campaigns.treasure.piles import PILES
from rules.refusal import NotFound
from sheets.models import Character

PAGE_SIZE = 50
_PILE_LABELS = {"loot": "Loot pile", "stash": "Party stash"}
_NOT_IN_LOG = "Not in your log."


@dataclass(frozen=True)
class Account:
    # A character's id, or the name of a pile.
    key: str
    name: str
    gold: int
    at_table: bool = True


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
    # None on a line that only bridges two balances. It tells no more than they do.
    made_at: datetime | None
    text: str
    postings: tuple[Posting, ...]


@dataclass(frozen=True)
class GoldLedger:
    accounts: tuple[Account, ...]
    total: int
    # The key of the one account that is shown, if only one is.
    chosen: str
    lines: tuple[LedgerLine, ...]
    # The cursor of the next page, if there are older lines.
    more: str | None


def _in_force(viewer: Viewer) -> QuerySet[Entry]:
    """An undo and what it undid cancel out. Restoring makes the changes again, in a new entry."""
    return readable_by(viewer.member).filter(undone=False, is_undo=False)


def gold_ledger(viewer: Viewer, chosen: str = "", past: str = "") -> GoldLedger:
    """Newest first. Foes' purses are in nobody's ledger: their gold appears when it is looted."""
    accounts = _accounts(viewer)
    if chosen and chosen not in accounts:
        raise NotFound("There is no such purse at this table.")
    keys = [chosen] if chosen else list(accounts)
    piles = [f"{key}_gold" for key in keys if key in PILES]
    wanted = Change.objects.filter(
        Q(row__in=keys, field__in=("gold", REMOVED))
        | Q(row=viewer.state.campaign.deck_id, field__in=piles)
    )
    entries = _in_force(viewer).filter(id__in=wanted.values("entry")).order_by("-number")
    if past:
        last_read = readable_by(viewer.member).filter(id=past).first() if past.isalnum() else None
        if last_read is None:
            raise NotFound("There is no such entry in the log.")
        entries = entries.filter(number__lt=last_read.number)
    found = list(entries[: PAGE_SIZE + 1])
    page, more = found[:PAGE_SIZE], found[PAGE_SIZE:]
    balances: dict[str, int] = {}
    if more:
        older = wanted.filter(entry__in=_in_force(viewer).filter(number__lte=more[0].number))
        latest = older.values("row", "field").annotate(latest=Max("id")).values("latest")
        balances = {one.key: one.after for one in _steps(wanted.filter(id__in=latest), accounts)}
    steps = defaultdict(list)
    for step in _steps(wanted.filter(entry__in=page), accounts):
        steps[step.entry].append(step)

    lines = []
    for entry in reversed(page):
        before = {step.key: step.before for step in reversed(steps[entry.id])}
        after = {step.key: step.after for step in steps[entry.id]}
        unseen, seen = _post(balances, before, accounts), _post(balances, after, accounts)
        lines.append(LedgerLine(f"before-{entry.id}", None, _NOT_IN_LOG, unseen))
        lines.append(LedgerLine(entry.id, entry.made_at, _entry_text(viewer, entry), seen))
    if not past:
        now = {key: accounts[key].gold if accounts[key].at_table else 0 for key in keys}
        lines.append(LedgerLine("latest", None, _NOT_IN_LOG, _post(balances, now, accounts)))
    here = tuple(account for account in accounts.values() if account.at_table)
    return GoldLedger(
        accounts=here,
        total=sum(account.gold for account in here),
        chosen=chosen,
        lines=tuple(line for line in reversed(lines) if line.postings),
        more=page[-1].id if more else None,
    )


def _accounts(viewer: Viewer) -> dict[str, Account]:
    campaign = viewer.state.campaign
    everyone = Character.objects.filter(seat__campaign=campaign, foe=False).order_by("seat__place")
    rows = everyone.values_list("id", "name", "gold", "removed")
    accounts = {key: Account(key, name, gold, not gone) for key, name, gold, gone in rows}
    return accounts | {
        pile: Account(pile, _PILE_LABELS[pile], getattr(viewer.state.deck, f"{pile}_gold"))
        for pile in PILES
    }


class _Step(NamedTuple):
    """What one change did to one account."""

    entry: str
    key: str
    before: int
    after: int


def _steps(changes: QuerySet[Change], accounts: Mapping[str, Account]) -> Iterator[_Step]:
    """Oldest first. A character's purse enters the ledger with them, and leaves with them."""
    later = Change.objects.filter(row=OuterRef("row"), field="gold", id__gt=OuterRef("id"))
    rows = changes.annotate(following=Subquery(later.order_by("id").values("images")[:1]))
    for entry, row, field, (before, after), following in rows.order_by("id").values_list(
        "entry", "row", "field", "images", "following"
    ):
        key = row if row in accounts else field.removesuffix("_gold")
        if field == REMOVED:
            # Coming and going change no gold, so the purse held what its next change found in it.
            purse = following[0] if following else accounts[key].gold
            yield _Step(entry, key, 0 if before else purse, 0 if after else purse)
        else:
            yield _Step(entry, key, before, after)


def _post(
    balances: dict[str, int], reached: Mapping[str, int], accounts: Mapping[str, Account]
) -> tuple[Posting, ...]:
    """Bring running balances up to those reached, with a posting for each that moves."""
    moves = {key: gold - balances.get(key, 0) for key, gold in reached.items()}
    balances.update(reached)
    return tuple(Posting(accounts[key].name, by, reached[key]) for key, by in moves.items() if by)


def _entry_text(viewer: Viewer, entry: Entry) -> str:
    texts = [line.text for line in lines_for(entry, viewer.member)]
    shown = [text for text in texts if "gold" in text] or texts[:1]
    # A table's result has no full stop, and would run on into the next sentence.
    closed = (f"{text}." if text[-1].isalnum() or text[-1] == ")" else text for text in shown[:-1])
    return " ".join((*closed, *shown[-1:]))
