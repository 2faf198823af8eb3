"""Parties rolled from the starter pack, for the forecast's tests and benchmark."""

from rules.games.kiwf.bestiary import Group, PreparedFight
from tests.rules.kiwf.evening import Evening, player


def rolled_party(seed, level, **options):
    """Four characters rolled in one tap, who took an ability at random at each new level."""
    evening = Evening(seed, **options)
    heroes = [evening.do("roll_character", None)["character"] for _ in range(4)]
    for _ in range(level - 1):
        evening.do("finish_quest", None)
        for who in heroes:
            (prompt,) = evening.prompts(who)
            choose = prompt.controls[0]
            if choose.label == "Choose an ability":
                ability = evening.random.choice(choose.taps).label
                evening.press([choose], choose.label, ability, by=player(who))
    return evening


def against(evening, monster, count):
    evening.library["fights"]["trial"] = PreparedFight("Trial", groups=(Group(monster, count),))
    return "trial"
