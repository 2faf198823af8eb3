"""Changing what is on the library's shelves: the referee's edits, and players' proposals."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.library import shelves
from campaigns.live.forms.descriptions import describer_for
from campaigns.live.forms.references import name_of, references, refers_to, users_of
from campaigns.live.forms.validation import data_of, load_validated
from campaigns.models import Audience, Shelved
from rules.moves import Args, Id, Line, Who
from rules.refusal import Forbidden, Refusal, Stale, refuse_past_limit
from rules.shelves import Shelf
from rules.words import counted, listed, plural
from sheets.ids import new_id

MAX_ON_A_SHELF = 2000
MAX_PROPOSALS = 20
_MAX_NAMED = 5


class NewThing(Args):
    shelf: Id
    thing: dict[str, object] = Field(default_factory=dict)
    # The id of a thing on the same shelf, which gives whatever `thing` leaves out.
    copy_of: Id | None = None


class OnThing(Args):
    shelf: Id
    id: Id


class Rewrite(OnThing):
    thing: dict[str, object] = Field(default_factory=dict)
    version: Id | None = None


class Declining(OnThing):
    reason: Line = ""


@command(Who.REFEREE)
def add_to_library(ctx: CommandContext, args: NewThing) -> CommandResult:
    """Put a thing on a shelf of the library."""
    shelf = shelves.find_shelf(ctx.state.game, ctx.member, args.shelf)
    _refuse_if_full(ctx, shelf)
    key, thing = _add(ctx, shelf, args, proposed_by=None)
    return _logged(f"The {shelf.one} {name_of(thing)} is added to the library.", shelf, key, thing)


@command(Who.REFEREE)
def add_starter_monsters(ctx: CommandContext, args: Args) -> CommandResult:
    """Add those of the game's starter monsters and fights that the campaign lacks."""
    campaign, wanted = ctx.state.campaign, shelves.starter_foes(ctx.table, ctx.state.game)
    if not wanted:
        raise Refusal("There is no starter monster to add.")
    counts = Counter(shelf for shelf, _, _ in wanted)
    for shelf, count in counts.items():
        refuse_past_limit(len(ctx.table.shelf(shelf)), count, MAX_ON_A_SHELF, plural(shelf.one))
    # A starter that was removed keeps its row, and so its id.
    removed = {(row.shelf, row.key): row for row in campaign.library.filter(removed=True)}
    for shelf, key, thing in wanted:
        data = shelf.codec.dump(thing)
        if row := removed.get((shelf.key, key)):
            ctx.ledger.set(row, removed=False, data=data)
        else:
            ctx.ledger.add(Shelved(campaign=campaign, shelf=shelf.key, key=key, data=data))
    what = listed(counted(count, shelf.one) for shelf, count in counts.items())
    return logged(f"From the starter bestiary: {what}.", secret=True)


@command(Who.ANYONE)
def propose_for_library(ctx: CommandContext, args: NewThing) -> CommandResult:
    """Propose a thing for a shelf that takes proposals. It counts once the referee accepts it."""
    shelf = shelves.find_shelf(ctx.state.game, ctx.member, args.shelf)
    if not shelf.proposals:
        raise Forbidden(f"Only the referee adds to {shelf.label}.", field="shelf")
    if shelves.rows_for(ctx.member).filter(proposed_by=ctx.member).count() >= MAX_PROPOSALS:
        raise Refusal(f"You have {MAX_PROPOSALS} proposals waiting. Withdraw one first.")
    key, thing = _add(ctx, shelf, args, proposed_by=ctx.member.id)
    text = f"{ctx.member.name} proposes the {shelf.one} {name_of(thing)}. It waits in the library."
    return _logged(text, shelf, key, thing, proposer=ctx.member.id)


@command(Who.ANYONE)
def edit_in_library(ctx: CommandContext, args: Rewrite) -> CommandResult:
    """Change a thing, or one's own proposal. Fields that `thing` leaves out stay as they are."""
    shelf, row, before = _find_thing(ctx, args)
    if not (ctx.member.referee or row.proposed_by_id):
        raise Forbidden("Only the referee can change what is in the library.")
    thing = _edited(ctx, shelf, row, args)
    if thing == before:
        return CommandResult(())
    ctx.ledger.set(row, data=shelf.codec.dump(thing))
    old, new = name_of(before), name_of(thing)
    what = f"proposed {shelf.one}" if row.proposed_by_id else shelf.one
    text = f"The {what} {old} is changed" + ("." if old == new else f", and is now called {new}.")
    return _logged(text, shelf, row.key, thing, proposer=row.proposed_by_id)


@command(Who.REFEREE)
def remove_from_library(ctx: CommandContext, args: OnThing) -> CommandResult:
    """Take a thing off its shelf, unless something else needs it. Undo brings it back."""
    shelf, row, thing = _find_thing(ctx, args)
    if row.proposed_by_id:
        raise Refusal(f"{name_of(thing)} is only a proposal. Decline it instead.")
    _refuse_if_needed(ctx, shelf, row.key, name_of(thing))
    ctx.ledger.remove(row)
    text = f"The {shelf.one} {name_of(thing)} is removed from the library."
    return _logged(text, shelf, row.key, thing)


@command(Who.REFEREE)
def accept_proposal(ctx: CommandContext, args: Rewrite) -> CommandResult:
    """Put a player's proposal on its shelf, with any changes given in `thing`."""
    shelf, row, proposed = _find_thing(ctx, args)
    proposer = _proposer(ctx, row, proposed)
    _refuse_if_full(ctx, shelf)
    thing = _edited(ctx, shelf, row, args)
    _refuse_if_name_taken(ctx, shelf, thing)
    for found in references(thing):
        if found.id not in ctx.table.library.get(found.shelf, {}):
            gone = f"{name_of(thing)} needs something that has left the library. Edit it first."
            raise Refusal(gone, field=f"thing{found.path}")
    # Touching the whole row keeps its player from undoing an old edit of what now counts.
    ctx.ledger.remove(row)
    ctx.ledger.set(row, removed=False, proposed_by_id=None, data=shelf.codec.dump(thing))
    changed = "" if thing == proposed else " with changes"
    text = f"{proposer}’s {shelf.one} {name_of(thing)} is accepted{changed} into the library."
    return _logged(text, shelf, row.key, thing)


@command(Who.REFEREE)
def decline_proposal(ctx: CommandContext, args: Declining) -> CommandResult:
    """Turn down a proposal. Only its player is told."""
    shelf, row, thing = _find_thing(ctx, args)
    text = f"{_proposer(ctx, row, thing)}’s proposal {name_of(thing)} is declined"
    ctx.ledger.remove(row)
    text += f": “{args.reason}”" if args.reason else "."
    return _logged(text, shelf, row.key, thing, proposer=row.proposed_by_id)


@command(Who.ANYONE)
def withdraw_proposal(ctx: CommandContext, args: OnThing) -> CommandResult:
    """Take back one's own proposal."""
    shelf, row, thing = _find_thing(ctx, args)
    text = f"{_proposer(ctx, row, thing)}’s proposal {name_of(thing)} is withdrawn."
    ctx.ledger.remove(row)
    return _logged(text, shelf, row.key, thing, proposer=row.proposed_by_id)


def _find_thing(ctx: CommandContext, args: OnThing) -> tuple[Shelf[Any], Shelved, object]:
    shelf = shelves.find_shelf(ctx.state.game, ctx.member, args.shelf)
    row = shelves.find_row(ctx.member, shelf, args.id)
    return shelf, row, shelf.codec.load(row.data)


def _proposer(ctx: CommandContext, row: Shelved, thing: object) -> str:
    if row.proposed_by_id is None:
        raise Refusal(f"{name_of(thing)} is already in the library.")
    return ctx.state.members[row.proposed_by_id].name


def _load_thing(
    ctx: CommandContext, shelf: Shelf[Any], sent: Mapping[str, object], over: object
) -> object:
    library = ctx.viewer.table.library
    return load_validated(shelf.codec, sent, over=over, library=library, argument="thing")


def _add(
    ctx: CommandContext, shelf: Shelf[Any], args: NewThing, proposed_by: str | None
) -> tuple[str, object]:
    original = None
    if args.copy_of:
        original = shelf.codec.load(shelves.find_row(ctx.member, shelf, args.copy_of).data)
    thing = _load_thing(ctx, shelf, args.thing, original)
    _refuse_if_name_taken(ctx, shelf, thing)
    row = Shelved(campaign=ctx.state.campaign, shelf=shelf.key, key=new_id())
    row.data, row.proposed_by_id = shelf.codec.dump(thing), proposed_by
    return ctx.ledger.add(row).key, thing


def _edited(ctx: CommandContext, shelf: Shelf[Any], row: Shelved, args: Rewrite) -> object:
    now = shelf.codec.load(row.data)
    thing = _load_thing(ctx, shelf, args.thing, now)
    version = shelves.thing_version(shelf, now)
    # Sending the very thing that is stored overwrites nothing, whatever it began from.
    if args.version not in (None, version) and (thing != now or not args.thing):
        describer = describer_for(ctx.viewer)
        began = shelves.thing_at_version(shelf, row, args.version or "") or thing
        both = data_of(shelf.codec, began), data_of(shelf.codec, now)
        changes = describer.differences(describer.schema(shelf.codec.type), *both)
        raise Stale("\n".join(f"{change.label}: {change.after}" for change in changes), version)
    if name_of(thing).casefold() != name_of(now).casefold():
        _refuse_if_name_taken(ctx, shelf, thing)
    return thing


def _refuse_if_name_taken(ctx: CommandContext, shelf: Shelf[Any], thing: object) -> None:
    """Pickers show names alone, so two alike could not be told apart."""
    name = name_of(thing)
    if any(name_of(t).casefold() == name.casefold() for t in ctx.table.shelf(shelf).values()):
        raise Refusal(f"{name} is already on this shelf. Choose another name.", field="thing.name")


def _refuse_if_full(ctx: CommandContext, shelf: Shelf[Any]) -> None:
    if len(ctx.table.shelf(shelf)) >= MAX_ON_A_SHELF:
        raise Refusal(f"A shelf holds at most {MAX_ON_A_SHELF:,} things. Remove one first.")


def _refuse_if_needed(ctx: CommandContext, shelf: Shelf[Any], key: str, name: str) -> None:
    library, kinds = ctx.table.library, {s.key: s.one for s in ctx.state.game.shelves}
    users = [
        f"the {kinds[place]} {name_of(library[place][user])}"
        for place, user in users_of(library, shelf.key, key)
    ]
    if len(users) > _MAX_NAMED:
        users[_MAX_NAMED:] = [f"{len(users) - _MAX_NAMED} more"]
    if refers_to(ctx.table.options, shelf.key, key):
        users.append("the campaign’s options")
    if refers_to(ctx.table.scene, shelf.key, key):
        users.append("the scene in play")
    if users:
        raise Refusal(f"{name} is used by {listed(users)}. Take it out there first.")


def _logged(
    text: str, shelf: Shelf[Any], key: str, thing: object, *, proposer: str | None = None
) -> CommandResult:
    result = logged(text, secret=shelf.secret, id=key, version=shelves.thing_version(shelf, thing))
    return replace(result, audience=Audience.PRIVATE, recipient=proposer) if proposer else result
