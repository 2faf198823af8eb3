"""Finishing a quest, the level that it brings, and the ability that comes with the level."""

from dataclasses import replace

from rules.clock import MINUTES_IN
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.engine.recovery import apply_rest
from rules.games.kiwf.moves.arguments import all_named
from rules.games.kiwf.moves.fights import end_any_fight
from rules.games.kiwf.state import MAX_PICKS, Known
from rules.log import Die
from rules.moves import Args, Id, Ids, Line, OnCharacter, Who, play_move
from rules.refusal import Refusal
from rules.words import counted, listed

HIGHEST_LEVEL = 99


def _level_up(play: Play, fighter: Fighter) -> None:
    sheet = fighter.sheet
    if sheet.level >= HIGHEST_LEVEL:
        return
    fighter.sheet = replace(sheet, level=sheet.level + 1, picks=min(MAX_PICKS, sheet.picks + 1))
    gifts = [known.ability.name for known in progression.take_grants(fighter) if known.shelved]
    if calling := progression.class_of(fighter):
        now = [grant for grant in calling.later if grant.level == fighter.sheet.level]
        lasting = (
            (sum(grant.attack_dice for grant in now), "more attack die"),
            (sum(grant.damage_dice for grant in now), "more damage die"),
        )
        gifts += (counted(count, what) for count, what in lasting if count)
    gains = (counted(fighter.max_hit_dice, "hit die"), *gifts, "an ability to choose")
    text = f"{fighter.name} reaches level {fighter.sheet.level}, with {listed(gains)}."
    play.say(text, fighter, verdict=f"Level {fighter.sheet.level}", tone="good")


class Quest(Args):
    name: Line = ""
    # Who gains the level. Left out, it is the whole party.
    characters: Ids | None = None


@play_move(Who.REFEREE)
def finish_quest(play: Play, args: Quest) -> None:
    """End a major quest: 1d6 months pass, and each survivor gains a level."""
    end_any_fight(play)
    if args.characters == () and play.party():
        raise Refusal("Tick at least one character to gain a level.", field="characters")
    survivors = [f for f in all_named(play, args.characters or ()) or play.party() if not f.foe]
    if not survivors:
        raise Refusal("There is nobody to gain a level.")
    (months,) = play.dice.roll(1, label="the months between quests")
    play.clock += months * MINUTES_IN["month"]
    play.say(
        f"The quest is done{f': {args.name}' if args.name else ''}. "
        f"The party spends {counted(months, 'month')} resting and training.",
        dice=(Die(months),),
        verdict=counted(months, "month"),
    )
    for fighter in play.party():
        apply_rest(play, fighter)
    for fighter in survivors:
        _level_up(play, fighter)
    play.answer(months=months)


def _choosing(play: Play, creature_id: str) -> Fighter:
    fighter = play.active(creature_id)
    if not fighter.sheet.picks:
        raise Refusal(f"{fighter.name} has no ability to choose.")
    return fighter


def _spend_pick(fighter: Fighter, known: Known | None) -> None:
    if known:
        progression.learn(fighter, known)
    fighter.sheet = replace(fighter.sheet, picks=fighter.sheet.picks - 1, request="")


class Choose(OnCharacter):
    ability: Id


@play_move()
def choose_ability(play: Play, args: Choose) -> None:
    """Take a new level's ability from the class's list."""
    fighter = _choosing(play, args.character)
    known = progression.from_library(play.table, args.ability, "learned")
    if not play.referee:
        own = progression.class_of(fighter)
        if not own or args.ability not in own.choices:
            raise Refusal(f"{known.ability.name} is not on the class’s list: ask the referee.")
        progression.refuse_unmet(fighter, known.ability)
    _spend_pick(fighter, known)
    play.say(f"{fighter.name} learns {known.ability.name}.", fighter, tone="good")


@play_move()
def forgo_ability(play: Play, args: OnCharacter) -> None:
    """Give up a new level's choice, as when the ability is on the sheet already."""
    fighter = _choosing(play, args.character)
    _spend_pick(fighter, None)
    play.say(f"{fighter.name} takes no ability from the lists for this level.", fighter)


@play_move()
def request_ability(play: Play, args: Choose) -> None:
    """Ask the referee for an ability from outside the class's list."""
    fighter = _choosing(play, args.character)
    ability = progression.from_library(play.table, args.ability, "learned").ability
    if progression.knows(fighter, args.ability):
        raise Refusal(f"{fighter.name} already has {ability.name}.", field="ability")
    progression.refuse_unmet(fighter, ability)
    fighter.sheet = replace(fighter.sheet, request=args.ability)
    barred = progression.first_level_only(play.table, args.ability)
    exception = ", which needs an exception" if barred else ""
    play.say(f"{fighter.name} asks the referee for {ability.name}{exception}.", fighter)


class Verdict(OnCharacter):
    approve: bool


@play_move(Who.REFEREE)
def answer_request(play: Play, args: Verdict) -> None:
    """Allow or refuse the ability that a player has asked for."""
    fighter = _choosing(play, args.character)
    wanted = fighter.sheet.request
    if not wanted:
        raise Refusal(f"{fighter.name} has asked for nothing.")
    if args.approve:
        known = progression.from_library(play.table, wanted, "learned")
        _spend_pick(fighter, known)
        how = "makes an exception" if progression.first_level_only(play.table, wanted) else "agrees"
        play.say(f"The referee {how}, and {fighter.name} learns {known.ability.name}.", fighter)
    else:
        fighter.sheet = replace(fighter.sheet, request="")
        play.say(f"The referee says no, and {fighter.name} chooses again.", fighter)
