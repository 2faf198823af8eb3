"""Setting a sheet's numbers by hand: to fix a mistake, or because a character has grown."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.dice.source import Dice
from rules.games.brimstone.content import MAX_VIGOUR, Amount, Armor, Distance, Level, Size
from rules.games.brimstone.engine import vigour
from rules.games.brimstone.engine.places import move_feet, place_tags
from rules.games.brimstone.engine.play import Play, character, hero
from rules.games.brimstone.engine.rounds import finish_move
from rules.games.brimstone.moves.creation import Scores
from rules.games.brimstone.options import MagicDice
from rules.games.brimstone.state import DEATH, Attributes, GameTable, Place, Result, Sheet, Stance
from rules.moves import Id, Line, OnCharacter, Prose, move
from rules.refusal import Refusal, refuse_if_stale
from rules.table import Status
from rules.words import counted, listed


class Edit(OnCharacter):
    version: Id | None = None


class SetAttributes(Edit):
    attributes: Scores


@move()
def set_attributes(table: GameTable, args: SetAttributes, dice: Dice) -> Result:
    """Set all five attributes, each from −1 to +5."""
    play, who = Play(table, dice), character(table, args.character)
    refuse_if_stale(args.version, str(who.sheet.attributes))
    play.change(who.id, attributes=Attributes(**args.attributes.model_dump()))
    play.say(f"{who.name} now has {play.sheet(who.id).attributes}.")
    return play.outcome()


class SetNumbers(Edit):
    level: Level | None = None
    armor: Armor | None = None
    initiative_die: Size | None = None
    vigour_die: Size | None = None
    magic_dice: MagicDice | None = None
    calling: Line | None = None


def numbers_text(sheet: Sheet) -> str:
    return (
        f"level {sheet.level} {sheet.calling}".strip()
        + f", with armor {sheet.armor}, a {sheet.initiative_die} for initiative, "
        f"a {sheet.vigour_die} for vigour and {counted(sheet.magic.dice, 'magic die')}"
    )


@move()
def set_numbers(table: GameTable, args: SetNumbers, dice: Dice) -> Result:
    """Set level, armor, calling or any of a character's dice. Whatever is left out stays."""
    play, who = Play(table, dice), character(table, args.character)
    refuse_if_stale(args.version, numbers_text(who.sheet))
    plain = args.model_dump(exclude={"character", "version", "magic_dice"}, exclude_none=True)
    play.change(who.id, **plain)
    if (count := args.magic_dice) is not None:
        magic = who.sheet.magic
        play.change(who.id, magic=replace(magic, dice=count, locked=magic.locked[:count]))
    play.say(f"{who.name} is now {numbers_text(play.sheet(who.id))}.")
    return play.outcome()


class SetVigour(Edit):
    now: Annotated[int, Field(ge=DEATH, le=MAX_VIGOUR)]
    most: Amount | None = None


@move()
def set_vigour(table: GameTable, args: SetVigour, dice: Dice) -> Result:
    """Set vigour and its maximum. It rolls no injury, and can bring back the dead."""
    play, who = Play(table, dice), table.named(args.character)
    refuse_if_stale(args.version, str(who.sheet.vigour))
    if args.now > (args.most or who.sheet.vigour.most) and table.options.vigour_stops_at_most:
        raise Refusal("Vigour cannot be above its maximum.", field="now")
    vigour.set_vigour(play, who.id, args.now, args.most)
    play.say(f"{who.name} now has {play.sheet(who.id).vigour}.", secret=who.foe)
    if play[who.id].in_play != who.in_play:
        play.say(f"{who.name} {'dies' if who.in_play else 'lives'}.", secret=who.hidden)
    return play.outcome() if who.foe else finish_move(play)


class SetPlace(OnCharacter):
    distance: Distance | None = None
    ground: Annotated[tuple[Line, ...], Field(max_length=12)] = ()


@move()
def set_place(table: GameTable, args: SetPlace, dice: Dice) -> Result:
    """Tag a combatant with a distance and with whatever changes their movement."""
    play, who = Play(table, dice), table.named(args.character)
    known = [ground.name for ground in table.options.grounds]
    if unknown := [tag for tag in args.ground if tag not in known]:
        raise Refusal(f"This campaign has no movement tag “{unknown[0]}”.", field="ground")
    play.change(who.id, place=Place(args.distance, tuple(dict.fromkeys(args.ground))))
    sheet = play.sheet(who.id)
    tags = listed(place_tags(table.options, sheet)).lower() or "no tags"
    play.say(
        f"{who.name}: {tags}. A move is {move_feet(table.options, sheet)} ft.", secret=who.hidden
    )
    return play.outcome()


@move()
def drop_style(table: GameTable, args: OnCharacter, dice: Dice) -> Result:
    """End a defensive or all-in style by hand."""
    play, who = Play(table, dice), hero(table, args.character)
    if who.sheet.stance == Stance():
        raise Refusal(f"{who.name} is neither defensive nor all-in.")
    play.change(who.id, stance=Stance())
    play.say(f"{who.name} defends as usual again.")
    return play.outcome()


class Describe(Edit):
    text: Prose


@move()
def describe(table: GameTable, args: Describe, dice: Dice) -> Result:
    """Rewrite who a character is, or the referee's notes on a foe."""
    play, who = Play(table, dice), table.named(args.character)
    refuse_if_stale(args.version, who.sheet.description)
    play.change(who.id, description=args.text)
    play.say(f"{who.name}’s description changes.", secret=who.foe)
    return play.outcome()


@move()
def retire(table: GameTable, args: OnCharacter, dice: Dice) -> Result:
    """Leave the party. The sheet is kept."""
    play, who = Play(table, dice), hero(table, args.character)
    play.put(replace(who, status=Status.RETIRED))
    play.change(who.id, blows=(), call=None, stance=Stance())
    play.say(f"{who.name} retires.")
    return finish_move(play)


@move()
def rejoin(table: GameTable, args: OnCharacter, dice: Dice) -> Result:
    """Come out of retirement."""
    play, who = Play(table, dice), character(table, args.character)
    if who.status is not Status.RETIRED:
        raise Refusal(f"{who.name} has not retired.")
    play.put(replace(who, status=Status.DYING if who.sheet.vigour.now < 0 else Status.ALIVE))
    play.say(f"{who.name} rejoins the party.")
    return play.outcome()
