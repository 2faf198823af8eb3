"""Recovery after a fight, and after a night's rest."""

from dataclasses import replace

from rules.games.kiwf import traits
from rules.games.kiwf.engine.card_effects import FROM_A_CARD
from rules.games.kiwf.engine.checks import Pool, pool_for, roll_check
from rules.games.kiwf.engine.conditions import end_conditions
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import die, hit_die
from rules.games.kiwf.engine.play import Play
from rules.table import Status
from rules.words import counted, listed

REPAIR_MINUTES = 5
REST_MINUTES = 8 * 60


def survival_pool(fighter: Fighter) -> Pool:
    return pool_for(fighter, traits.HIT_DICE, about=("survival",))


def survives(play: Play, fighter: Fighter) -> bool:
    if roll_check(play, fighter, survival_pool(fighter), "to survive").passed:
        return True
    die(play, fighter, "does not get up again")
    return False


def _dice_regained(play: Play, fighter: Fighter, count: int) -> int:
    body = fighter.pips(traits.HIT_DICE)
    allowed = {"body": int(count < body), "always": 1, "several": body}[play.options.recovery]
    return min(allowed, fighter.lost_in_fight, fighter.max_hit_dice - count)


def leave_fight(fighter: Fighter, count: int) -> None:
    """Put the hit dice away, keeping so many."""
    fighter.faces = None
    fighter.sides = 6
    fighter.missing = max(0, fighter.max_hit_dice - count) if count else 0
    fighter.lost_in_fight = 0
    fighter.spared = False
    fighter.melee = []
    fighter.guarding = ""
    fighter.sheet = replace(fighter.sheet, lapses=(), bonus=None, attacked_in=0)
    fighter.recount()


def recover(play: Play, fighter: Fighter) -> None:
    """Five quiet minutes after a fight."""
    fought = fighter.faces is not None or fighter.status is Status.DYING
    count = min(fighter.hit_dice, fighter.max_hit_dice)
    news: list[str] = []
    back = 0
    if fighter.status is Status.DYING and survives(play, fighter):
        fighter.set_status(Status.ALIVE)
        back = 1
        news.append("pulls through")
    elif fighter.status is Status.ALIVE:
        if fighter.hit_dice > count:
            news.append(f"loses {counted(fighter.hit_dice - count, 'temporary hit die')}")
        if back := _dice_regained(play, fighter, count):
            news.append(f"regains {counted(back, 'hit die')}")
    if fighter.spent_armor and fighter.in_play:
        news.append("repairs the armor")
        fighter.spent_armor = {}
    if fought:
        leave_fight(fighter, count + back)
    else:
        fighter.melee, fighter.guarding = [], ""
        fighter.sheet = replace(fighter.sheet, lapses=(), bonus=None, attacked_in=0)
    abilities = fighter.abilities
    fighter.spent_uses = {
        i: spent
        for i, spent in fighter.spent_uses.items()
        # Putting a card away must not win its uses back early.
        if (known.per == "rest" if (known := abilities.get(i)) else i.startswith(FROM_A_CARD))
    }
    if fighter.in_play and (news or (fought and fighter.missing)):
        news.append(f"has {fighter.hit_dice} of {counted(fighter.max_hit_dice, 'hit die')}")
        play.say(
            f"{fighter.name} {listed(news)}.",
            fighter,
            dice=[hit_die(fighter, None, "good")] * back,
            verdict=f"+{back} HD" if back else "",
            tone="good" if back else "",
            kind="story" if "pulls through" in news else "detail",
        )
    end_conditions(play, fighter, lambda condition: condition.lasts in ("rounds", "fight"))
    lingering = [c.name for c in fighter.conditions if c.each_round]
    if lingering and fighter.in_play:
        play.say(f"{fighter.name} is still under {listed(lingering)}.", fighter, tone="bad")


def apply_rest(play: Play, fighter: Fighter) -> None:
    """All that a long rest gives back."""
    fighter.missing = 0
    fighter.recount()
    fighter.spent_armor = {}
    fighter.spent_uses = {}
    fighter.sheet = replace(fighter.sheet, rested_at=play.clock)
    end_conditions(play, fighter, lambda condition: condition.lasts in ("rounds", "fight", "rest"))
