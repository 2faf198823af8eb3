"""Time the fight forecast."""

from random import Random
from statistics import median
from time import perf_counter, process_time

from rules.games.kiwf.forecast import forecast
from tests.rules.kiwf.parties import against, rolled_party


def main():
    for monster, level in (("goblin", 1), ("bandit", 2), ("ghoul", 6)):
        evening = rolled_party(seed=1, level=level)
        fight = against(evening, monster, 6)
        wall, cpu = [], []
        for seed in range(5):
            began = perf_counter(), process_time()
            result = forecast(evening.table, fight, Random(seed))
            wall.append(perf_counter() - began[0])
            cpu.append(process_time() - began[1])
        print(
            f"Four of level {level} against {result.foes}, {result.runs} runs of "
            f"{result.rounds.value:.1f} rounds: median {median(wall):.2f} s "
            f"({median(cpu):.2f} s of CPU)"
        )
