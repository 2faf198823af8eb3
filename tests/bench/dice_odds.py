"""Time uncached odds: common rolls, the slowest known, and a random search for slower ones."""

from time import process_time

from rules.dice.notation import parse
from rules.dice.odds import compute_odds
from tests.rules.dice.samples import accepted

NAMED = [
    *["2d6+1", "4d6kh3", "12d6", "3d6!", "4d6!kh3", "2d6!!kh1", "10d100", "100d6", "100d6!"],
    *["20d20kh10", "100d6dl1", "100d100", "10d1000", "100d1000", "100d1000kh50", "d1000*d1000"],
    *["100d20!>=2kh50", "d1000!>=2", "50d100+50d99", "d6!-d6!", "+".join(["d1000"] * 33)],
]


def timed(text):
    start = process_time()
    found = compute_odds(parse(text).term)
    return (process_time() - start) * 1000, "exact" if found.exact else "inexact", text


def show(rows):
    for milliseconds, kind, text in rows:
        print(f"{milliseconds:8.1f} ms  {kind:8} {text}")


def main(how_many=300):
    show(map(timed, NAMED))
    counts, sizes = [1, 1, 2, 3, 5, 10, 20, 50, 100], [2, 3, 6, 10, 20, 100, 300, 1000]
    rows = [timed(expression.text) for expression in accepted(0, how_many, counts, sizes, 3)]
    print(f"The slowest of {how_many} random expressions:")
    show(sorted(rows, reverse=True)[:8])
