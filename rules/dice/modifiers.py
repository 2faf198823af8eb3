"""Parsing a die's modifiers: rerolls, explosions, bounds, keeps, successes and sorting."""

from dataclasses import replace
from typing import Literal

from rules.dice import phrases
from rules.dice.bounds import can_succeed
from rules.dice.cursor import Cursor
from rules.dice.formatter import format_die, format_pool
from rules.dice.terms import Keep, Match, Pool, kept_places
from rules.words import counted

MAX_THRESHOLD = 10_000

# A whole word of modifiers, which tells "4d6 kh3" from "1d20 kick".
MODIFIER_WORD = (
    r"(?:(?:k[hl]?|d[hl]|r[or]?|cs|i?e)(?:[0-9]+|(?![a-z])|(?=k[hl]|d[hl]))"
    r"|(?:t|ir|m(?:in?|ax?))[0-9]+(?:f[0-9]+)?)+(?![^\W\d])"
)
_KEEPS: dict[str, Literal["kh", "kl", "dh", "dl"]] = {
    "k": "kh",
    "kh": "kh",
    "kl": "kl",
    "d": "dl",
    "dl": "dl",
    "dh": "dh",
}


def read_modifiers(cursor: Cursor, pool: Pool, start: int) -> Pool:
    """Read all the modifiers of the pool that was written at `start`."""
    readers = (_read_reroll, _read_reroll_phrase, _read_bound, _read_keep, _read_count, _read_order)
    while True:
        cursor.take(rf" +(?=[!<>=≤≥]|{MODIFIER_WORD})")
        changed = next(filter(None, (read(cursor, pool) for read in readers)), None)
        if changed is None:
            break
        pool = changed
    if fault := _pool_error(pool):
        raise cursor.refusal(start, fault)
    return pool


def read_keep(cursor: Cursor, keeps: tuple[Keep, ...], among: int, noun: str) -> Keep | None:
    """A keep or drop, of what earlier `keeps` left of `among` dice or totals."""
    start = cursor.place
    if found := cursor.take(r"(k[hl]?|d[hl]|d(?=[0-9]))([0-9]*)"):
        keep = Keep(_KEEPS[found[1]], int(found[2] or 1))
    elif found := phrases.take(cursor, phrases.KEEP):
        keep = phrases.keep_in(found)
    else:
        return None
    left = len(kept_places(keeps, among))
    # "d20 drop one sword" is no roll of nothing.
    if keep.count > left or (found.lastgroup and not kept_places((*keeps, keep), among)):
        verb = "keep" if keep.how[0] == "k" else "drop"
        raise cursor.refusal(
            start, f"has only {counted(left, noun)} to {verb}: roll more, or {verb} fewer"
        )
    return keep


def _pool_error(pool: Pool) -> str:
    if not pool.weights:
        return "rerolls every face, so it never ends: leave a face to stand"
    if not pool.resting:
        return "always explodes, so it never ends: leave a face to stand"
    if pool.explode and not pool.exploding:
        return "rerolls every face that could explode: remove rr or !"
    if pool.compound and (pool.failure or pool.bounded):
        return "cannot have min, max or failures on dice that add up with !!: use ! instead"
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        return "has a minimum above its maximum: swap them"
    if pool.success and not can_succeed(pool):
        total = format_pool(replace(pool, success=None, failure=None))
        return f"counts dice that meet the mark, and no single die can: for a total, roll {total}"
    if any(pool.score(face) < 0 for face in pool.exploding):
        return "counts a face that explodes as a failure: change one of them"
    if pool.success and pool.failure and any(f in pool.success for f in _failing(pool)):
        return "counts one face as a success and as a failure: change one of them"
    return ""


def _failing(pool: Pool) -> frozenset[int]:
    return pool.matching((pool.failure,) if pool.failure else ())


def _read_reroll(cursor: Cursor, pool: Pool) -> Pool | None:
    """A reroll or an explosion."""
    start = cursor.place
    if found := cursor.take(r"i(e|r(?=[0-9]))([0-9]{0,4})(?![a-z])"):
        # Dice Maiden's, which name the first of a range of faces and may stand in any order.
        number = int(found[2] or pool.faces[-1])
        if found[1] == "r":
            return _with_reroll_or_explosion(cursor, pool, "rr", Match("<=", number), start)
        sign: Literal["=", ">="] = "=" if number == pool.faces[-1] else ">="
        return _with_reroll_or_explosion(cursor, pool, "!", Match(sign, number), start)
    if found := cursor.take(r"r[or]|!!?|e(?![a-z])"):
        word, match = found[0], _read_match(cursor, start)
        if match is None and word[0] != "!":
            example = pool.faces[-1] if word == "e" else 1
            raise cursor.refusal(start, f"needs a face: write one, as in {word}{example}")
        changed = _with_reroll_or_explosion(
            cursor, pool, word, match or Match("=", pool.faces[-1]), start
        )
        if pool.keeps or pool.success:
            raise cursor.refusal(
                start, "comes too late: write rerolls and explosions first, as in 4d6ro1kh3"
            )
        return changed
    if cursor.take(r"r(?![a-z])"):
        faces = found[0] if (found := cursor.take(r"(?:[<>]?=|[≤≥])?[0-9]{1,4}")) else "1"
        raise cursor.refusal(
            start,
            f"differs between dice rollers: write ro{faces} to reroll once, "
            f"or rr{faces} to reroll until it stops",
        )
    return None


def _read_reroll_phrase(cursor: Cursor, pool: Pool) -> Pool | None:
    start = cursor.place
    if found := phrases.take(cursor, phrases.EXPLODE):
        word = "!"
    elif found := phrases.take(cursor, phrases.REROLL):
        word = "rr" if found["always"] else "ro"
    else:
        return None
    for face in phrases.faces_in(found) or [pool.faces[-1]]:
        pool = _with_reroll_or_explosion(cursor, pool, word, Match("=", face), start)
    return pool


def _with_reroll_or_explosion(
    cursor: Cursor, pool: Pool, word: str, match: Match, start: int
) -> Pool:
    _check_face(cursor, pool, match, start)
    if word == "ro":
        return replace(pool, reroll_once=(*pool.reroll_once, match))
    if word == "rr":
        return replace(pool, reroll_always=(*pool.reroll_always, match))
    if pool.kind == "fate":
        raise cursor.refusal(start, "cannot explode a Fate die: remove it")
    if pool.explode and (pool.compound != (word == "!!") or match in pool.explode):
        raise cursor.refusal(start, "explodes these dice a second time: write one ! or one !!")
    return replace(pool, explode=(*pool.explode, match), compound=word == "!!")


def _read_bound(cursor: Cursor, pool: Pool) -> Pool | None:
    start = cursor.place
    if not (found := cursor.take(r"m(?:(in?)|ax?)([0-9]{1,4})")):
        return None
    number = int(found[2])
    _check_face(cursor, pool, Match("=", number), start)
    if (pool.least if found[1] else pool.most) is not None:
        raise cursor.refusal(start, "sets that bound a second time: keep one")
    return replace(pool, least=number) if found[1] else replace(pool, most=number)


def _read_keep(cursor: Cursor, pool: Pool) -> Pool | None:
    start = cursor.place
    keep = read_keep(cursor, pool.keeps, pool.count, "die")
    if keep and pool.success:
        raise cursor.refusal(start, "comes too late: keep dice first, as in 4d6kh3>=5")
    return replace(pool, keeps=(*pool.keeps, keep)) if keep else None


def _read_count(cursor: Cursor, pool: Pool) -> Pool | None:
    """The mark of a success, and after it that of a failure."""
    start = cursor.place
    if not (found := cursor.take(r"cs|t(?=[0-9])|(?=[<>=≤≥])")):
        return None
    # Dice Maiden's "t7 f2" means 7 or more and 2 or less, where others' "f2" is exactly 2.
    ranges = found[0] == "t"
    success = _read_match(cursor, start, bare=">=" if ranges else "=")
    if success is None:
        raise cursor.refusal(start, "needs a mark to meet: write one, as in 5d6cs>=5")
    if pool.success:
        raise cursor.refusal(start, "counts successes a second time: keep one mark")
    start, failure = cursor.place, None
    if cursor.take(r" *d?f(?=[0-9<>=≤≥])"):
        failure = _read_match(cursor, start, bare="<=" if ranges else "=")
    if failure:
        _check_face(cursor, pool, failure, start)
    return replace(pool, success=success, failure=failure)


def _read_order(cursor: Cursor, pool: Pool) -> Pool | None:
    found = None if pool.order else cursor.take(r"(?:s[ad]?| +sorted)(?![a-z])")
    return replace(pool, order="sd" if found[0] == "sd" else "sa") if found else None


def _check_face(cursor: Cursor, pool: Pool, match: Match, start: int) -> None:
    if not pool.matching((match,)):
        raise cursor.refusal(
            start,
            f"matches no face of a {format_die(pool)}: "
            f"name one from {pool.faces[0]} to {pool.faces[-1]}",
        )


def _read_match(cursor: Cursor, start: int, bare: str = "=") -> Match | None:
    """`bare` is the sign of a number that has none."""
    if found := cursor.take("[0-9]+"):
        sign, number = bare, int(found[0])
    elif found := cursor.take(r" *([<>]=?|[=≤≥]) *(-?[0-9]+)?"):
        if found[2] is None:
            raise cursor.refusal(start, "needs a number: write one after >=, <= or =")
        sign, number = found[1], int(found[2])
    else:
        return None
    if abs(number) > MAX_THRESHOLD:
        raise cursor.refusal(start, f"is too far for a die: name a face up to {MAX_THRESHOLD:,}")
    if sign in ("<", ">"):
        strict = number + 1 if sign == ">" else number - 1
        raise cursor.refusal(
            start,
            f"differs between dice rollers: write {sign}={number} to include {number}, "
            f"or {sign}={strict} to leave it out",
        )
    return Match("=" if sign == "=" else "<=" if sign in ("<=", "≤") else ">=", number)
