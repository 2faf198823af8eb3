"""Commands that add, change, use, give and drop a character's gear."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated
from unicodedata import category

from pydantic import BeforeValidator, Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.packs import GONE, Pack, pack_in, pack_of
from rules.gear.catalogue import LineReader, reader_for
from rules.gear.lines import line_of, read_line
from rules.gear.quantities import quantity
from rules.gear.rows import Count, Gear, Measure, figure
from rules.moves import Args, Id, Line, OnCharacter, Prose, Who, clean_text
from rules.refusal import NotFound, Refusal, refuse_if_stale
from rules.words import listed
from sheets.ids import new_id

_MAX_NAMED = 12


def _in_pounds(typed: object) -> object:
    """A form may say "1/2" or "2 kg"."""
    if not isinstance(typed, str) or len(typed) > 40:
        return typed
    stated = (quantity(words) for words in (f"{typed.strip() or 0} lb", typed.strip()))
    return next((one.value for one in stated if one and one.kind == "weight"), typed)


Weight = Annotated[Measure, BeforeValidator(_in_pounds)]
Worth = Annotated[Measure, BeforeValidator(lambda typed: 0 if typed == "" else typed)]
Wording = Annotated[str, Field(min_length=1, max_length=20_000), BeforeValidator(clean_text)]


class Details(Args):
    count: Count | None = None
    weight: Weight | None = None
    gold: Worth | None = None
    note: Line | None = None

    def laid_over(self, row: Gear) -> Gear:
        return replace(row, **self.model_dump(include={*Details.model_fields}, exclude_none=True))


class NewThings(Details):
    name: Wording

    def things(self, reader: LineReader = read_line) -> list[Gear]:
        if not any(letter.isalnum() or category(letter) == "So" for letter in self.name):
            raise Refusal("Name a thing, such as “3 torches”.", field="name")
        if any(getattr(self, detail) is not None for detail in Details.model_fields):
            return [self.laid_over(Gear(_one_line(self.name)))]
        return [row for line in self.name.split("\n") for row in reader(line)]


class NewGear(NewThings, OnCharacter):
    pass


@command(Who.OWNER)
def add_gear(ctx: CommandContext, args: NewGear) -> CommandResult:
    """Add gear. `weight` is in pounds, and like `gold` is of each one. It joins any like it.

    A `name` with nothing else is read as typed: "3 torches", "Rope, 10 lb", or a list of lines.
    """
    pack = pack_of(ctx.seat(args.character).character)
    things = args.things(reader_for(ctx.table.options))
    first, *_ = pack.add(ctx.ledger, things)
    return logged(f"{pack.name} packs {in_words(things)}.", secret=pack.secret, gear=first)


class Listing(OnCharacter):
    text: Prose
    version: Id | None = None


@command(Who.OWNER)
def write_gear(ctx: CommandContext, args: Listing) -> CommandResult:
    """Replace all of a character's gear with what a text lists."""
    pack = pack_of(ctx.seat(args.character).character)
    gear = pack.gear
    if args.text == gear.text:
        return CommandResult(())
    refuse_if_stale(args.version, gear.text)
    pack.save(ctx.ledger, gear.rewritten(args.text, new_id, reader_for(ctx.table.options)))
    return logged(f"{pack.name}’s gear changes.", secret=pack.secret)


class Correction(Details):
    gear: Id
    name: Wording | None = None
    version: Id | None = None


@command(Who.ANYONE)
def edit_gear(ctx: CommandContext, args: Correction) -> CommandResult:
    """Change a row of your gear. What is left out stays as it is."""
    pack, was = own_gear(ctx, args.gear)
    row = args.laid_over(replace(was, name=_one_line(args.name or was.name)))
    if (line_of(row), round(row.weight, 9)) == (line_of(was), round(was.weight, 9)):
        return CommandResult(())
    refuse_if_stale(args.version, line_of(was))
    pack.save_if_it_fits(ctx.ledger, pack.gear.with_row(row))
    return logged(f"{pack.name}’s gear now has {line_of(row)}.", secret=pack.secret)


class SomeGear(Args):
    gear: Id
    count: Count = 1


@command(Who.ANYONE)
def use_gear(ctx: CommandContext, args: SomeGear) -> CommandResult:
    """Use up one of a row of your gear, or `count` of them."""
    return _part_with(ctx, args, "uses up")


@command(Who.ANYONE)
def drop_gear(ctx: CommandContext, args: SomeGear) -> CommandResult:
    """Throw away one of a row of your gear, or `count` of them."""
    return _part_with(ctx, args, "drops")


def _part_with(ctx: CommandContext, args: SomeGear, verb: str) -> CommandResult:
    pack, row = own_gear(ctx, args.gear)
    pack.take(ctx.ledger, row, args.count)
    text = f"{pack.name} {verb} {row.some(args.count)}."
    return logged(text, secret=pack.secret, left=row.count - args.count)


class Present(SomeGear):
    to: Id


@command(Who.ANYONE)
def give_gear(ctx: CommandContext, args: Present) -> CommandResult:
    """Give one of a row of your gear, or `count` of them, `to` another character."""
    giver, row = own_gear(ctx, args.gear)
    taker = pack_of(ctx.seat(args.to).character)
    if taker.key == giver.key:
        raise Refusal(f"That is {giver.name}’s already.", field="to")
    given = giver.take(ctx.ledger, row, args.count)
    [key] = taker.add(ctx.ledger, [given])
    unseen = {pack.key for pack in (giver, taker) if ctx.table.creatures[pack.key].hidden}
    if giver.key in unseen:
        text = f"{taker.name} receives {given.whole}."
    elif taker.key in unseen:
        text = f"{giver.name} no longer has {given.whole}."
    else:
        # How many a foe has left is not the table's to know.
        what = given.whole if giver.secret else row.some(args.count)
        text = f"{giver.name} gives {what} to {taker.name}."
    answer = {} if taker.secret else {"gear": key}
    return logged(text, secret=giver.secret and taker.secret, **answer)


def own_gear(ctx: CommandContext, gear: str) -> tuple[Pack, Gear]:
    """A row that the member may take from, with its pack."""
    holder = ctx.table.creatures.get(pack_in(gear))
    if holder is None or (holder.foe and not ctx.member.referee):
        raise NotFound(GONE)
    pack = pack_of(ctx.seat(ctx.table.run_by_viewer(holder.id).id).character)
    return pack, pack.find(gear)


def in_words(things: Sequence[Gear]) -> str:
    if len(things) > _MAX_NAMED:
        return f"{len(things):,} kinds of gear"
    worths = (f" (worth {figure(t.gold * t.count)} gold)" if t.gold else "" for t in things)
    return listed(thing.whole + worth for thing, worth in zip(things, worths, strict=True))


def _one_line(words: str) -> str:
    return " ".join(words.split())
