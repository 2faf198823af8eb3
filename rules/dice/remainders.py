"""The exact spread of a term's remainder after division, even when its dice explode."""

from rules.dice.keeping import scored
from rules.dice.pool_odds import pool_spread
from rules.dice.spread import Spread, combine
from rules.dice.terms import Group, Labelled, Negative, Number, Operation, Pool, Term
from rules.dice.work import TooCostly, Work


def remainders(term: Term, by: int, work: Work) -> Spread:
    match term:
        case Number():
            spread = Spread({term.value: 1}, 1)
        case Labelled():
            spread = remainders(term.term, by, work)
        case Negative():
            spread = remainders(term.term, by, work).negative()
        case Operation(operator="/") | Group():
            raise TooCostly
        case Operation():
            left, right = remainders(term.left, by, work), remainders(term.right, by, work)
            spread = combine(term.operator, left, right, work)
        case Pool() if not term.explode:
            spread = pool_spread(term, 0, work)
        case Pool():
            die, spread = _exploding_die(term, by, work), Spread({0: 1}, 1)
            for _ in range(term.count):
                spread = _wrap(combine("+", spread, die, work), by, work)
    return _wrap(spread, by, work)


def _wrap(spread: Spread, by: int, work: Work) -> Spread:
    work.spend(20 + 6 * len(spread.weights))
    return Spread(scored(spread.weights, lambda total: total % by), spread.whole)


def _exploding_die(pool: Pool, by: int, work: Work) -> Spread:
    """After `by` explosions of one score the remainder is back where it began."""
    exploding = scored(pool.exploding, pool.score)
    if pool.keeps or len(exploding) > 1 or (pool.compound and pool.success):
        raise TooCostly
    [(step, weight)] = exploding.items()
    one = sum(pool.weights.values())
    work.spend(10 * len(pool.faces) + 60 * by, bits=by * one.bit_length())
    runs = {extra * step: weight**extra * one ** (by - 1 - extra) for extra in range(by)}
    resting = scored(pool.resting, pool.score)
    extras = Spread(runs, sum(runs.values())) if step else Spread({0: 1}, 1)
    return _wrap(combine("+", extras, Spread(resting, sum(resting.values())), work), by, work)
