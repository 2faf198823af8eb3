"""How each starter monster fares against parties of its level."""

from random import Random
from statistics import fmean

from rules.games.kiwf.forecast import forecast
from tests.rules.kiwf.parties import against, rolled_party

PARTIES = 20


def main():
    print("| Level | Foes | Party wins | Someone dies | Party's hit dice lost |")
    print("|---|---|---|---|---|")
    for key, monster in rolled_party(0, 1).library["monsters"].items():
        if monster.trap:
            continue
        results, shares = [], []
        for seed in range(PARTIES):
            evening = rolled_party(seed, monster.level)
            fight = against(evening, key, monster.appearing)
            results.append(forecast(evening.table, fight, Random(seed), runs=50))
            dice = sum(evening.facts(hero.id)["hit_dice"] for hero in evening.table.party)
            shares.append(results[-1].dice_lost.value / dice)
        print(
            f"| {monster.level} | {results[0].foes} | {fmean(r.win.value for r in results):.0%} "
            f"| {fmean(r.anyone_dies.value for r in results):.0%} | {fmean(shares):.0%} |"
        )
