"""Copying a referee's preparation from another of their campaigns."""

from pydantic import Field

from campaigns.gate.command import Act, Done, command, said
from campaigns.imports import deck, kinds, shelving
from campaigns.imports.kinds import KINDS, Kind
from campaigns.models import Member
from campaigns.random_tables.stock import tables_of
from campaigns.state import State
from rules.moves import Args, Id, Who
from rules.refusal import NotFound, Refusal
from rules.words import counted, listed
from sheets.imports import monsters


class Copying(Args):
    source: Id = Field(description="The id of another campaign that you referee.")
    kinds: tuple[Kind, ...] = KINDS


@command(Who.REFEREE)
def copy_from_campaign(act: Act, args: Copying) -> Done:
    """Copy items, rituals, monsters and tables. Those already here unchanged are left out."""
    here, there = act.state, _source(act, args.source)
    if not args.kinds:
        raise Refusal("Choose something to copy.", field="kinds")
    added: dict[Kind, int] = {}
    for kind in KINDS:
        if kind in args.kinds and (count := _copy(act, there, kind)):
            added[kind] = count
    # Only a monster's own game can read it.
    foreign = here.game is not there.game and monsters.has_monsters(there.game)
    left = f" Monsters of {there.game.name} cannot be used in {here.game.name}."
    left *= foreign and "monsters" in args.kinds
    if not added:
        raise Refusal(f"{there.campaign.name} has nothing of that kind that is not here.{left}")
    what = listed(counted(count, kinds.one(kind)) for kind, count in added.items())
    text = f"Copied {what} from {there.campaign.name}.{left}"
    return said(text, secret=True, added=sum(added.values()))


def _source(act: Act, source: str) -> State:
    places = Member.objects.filter(
        account=act.member.account_id, referee=True, removed=False, campaign__removed_at=None
    )
    place = places.exclude(id=act.member.id).filter(campaign=source).first()
    if place is None:
        raise NotFound("You referee no other such campaign.", field="source")
    return State(place.campaign)


def _copy(act: Act, there: State, kind: Kind) -> int:
    here = act.state
    if kind in ("items", "rituals"):
        return deck.copy_cards(act, there, kinds.one(kind))
    if kind == "tables":
        tables = shelving.new_tables(here, list(tables_of(there.campaign).values()))
        rows = shelving.shelved_tables(here, tables)
    elif here.game is there.game and monsters.has_monsters(here.game):
        theirs = list(there.library()[monsters.SHELF].values())
        rows = shelving.shelved_monsters(here, shelving.new_monsters(here, theirs))
    else:
        return 0
    act.ledger.add_all(rows)
    return len(rows)
