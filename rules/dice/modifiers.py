"""Reading what follows a die: rerolls, explosions, keeps and a count of successes."""

from dataclasses import replace
from typing import Literal

from rules.dice.cursor import Cursor
from rules.dice.reach import can_succeed
from rules.dice.spelling import spell_die, spell_pool
from rules.dice.terms import Keep, Match, Pool
from rules.words import counted

HIGHEST_MARK = 10_000

# A whole word of modifiers, which tells "4d6 kh3" from "1d20 kick".
MODIFIER_WORD = r"(?:(?:k[hl]?|d[hl]|r[or]?|cs|e)(?:[0-9]+|(?![a-z])|(?=k[hl]|d[hl])))+(?![^\W\d])"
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
    while True:
        cursor.take(rf" +(?=[!<>=≤≥]|{MODIFIER_WORD})")
        changed = _read_modifier(cursor, pool)
        if changed is None:
            break
        pool = changed
    if not pool.weights:
        raise cursor.refusal(start, "rerolls every face, so it never ends: leave a face to stand")
    if not pool.resting:
        raise cursor.refusal(start, "always explodes, so it never ends: leave a face to stand")
    if pool.explode and not pool.exploding:
        raise cursor.refusal(start, "rerolls every face that could explode: remove rr or !")
    if pool.success and not can_succeed(pool):
        total = spell_pool(replace(pool, success=None))
        raise cursor.refusal(
            start,
            f"counts dice that meet the mark, and no single die can: for a total, roll {total}",
        )
    return pool


def _read_modifier(cursor: Cursor, pool: Pool) -> Pool | None:
    start = cursor.place
    if found := cursor.take(r"r[or]|!!?|e(?![a-z])"):
        word = found[0]
        match = _read_faces(cursor, pool, word, start)
        if pool.keeps or pool.success:
            raise cursor.refusal(
                start, "comes too late: write rerolls and explosions first, as in 4d6ro1kh3"
            )
        if word == "ro":
            return replace(pool, reroll_once=(*pool.reroll_once, match))
        if word == "rr":
            return replace(pool, reroll_always=(*pool.reroll_always, match))
        if pool.kind == "fate":
            raise cursor.refusal(start, "cannot explode a Fate die: remove it")
        if pool.explode and (pool.compound != (word == "!!") or match in pool.explode):
            raise cursor.refusal(start, "explodes these dice a second time: write one ! or one !!")
        return replace(pool, explode=(*pool.explode, match), compound=word == "!!")
    if cursor.take(r"r(?![a-z])"):
        faces = found[0] if (found := cursor.take(r"(?:[<>]?=|[≤≥])?[0-9]{1,4}")) else "1"
        raise cursor.refusal(
            start,
            f"differs between dice rollers: write ro{faces} to reroll once, "
            f"or rr{faces} to reroll until it stops",
        )
    if found := cursor.take(r"(k[hl]?|d[hl]|d(?=[0-9]))([0-9]*)"):
        keep = Keep(_KEEPS[found[1]], int(found[2] or 1))
        left = len(pool.kept(pool.count))
        if pool.success:
            raise cursor.refusal(start, "comes too late: keep dice first, as in 4d6kh3>=5")
        if keep.count > left:
            verb = "keep" if keep.how[0] == "k" else "drop"
            raise cursor.refusal(
                start, f"has only {counted(left, 'die')} to {verb}: roll more, or {verb} fewer"
            )
        return replace(pool, keeps=(*pool.keeps, keep))
    if cursor.take(r"cs|(?=[<>=≤≥])"):
        success = _read_match(cursor, start)
        if success is None:
            raise cursor.refusal(start, "needs a mark to meet: write one, as in 5d6cs>=5")
        if pool.success:
            raise cursor.refusal(start, "counts successes a second time: keep one mark")
        return replace(pool, success=success)
    return None


def _read_faces(cursor: Cursor, pool: Pool, word: str, start: int) -> Match:
    match = _read_match(cursor, start)
    if match is None and word[0] == "!":
        return Match("=", pool.faces[-1])
    if match is None:
        example = pool.faces[-1] if word == "e" else 1
        raise cursor.refusal(start, f"needs a face: write one, as in {word}{example}")
    if not pool.matching((match,)):
        raise cursor.refusal(
            start,
            f"matches no face of a {spell_die(pool)}: "
            f"name one from {pool.faces[0]} to {pool.faces[-1]}",
        )
    return match


def _read_match(cursor: Cursor, start: int) -> Match | None:
    if found := cursor.take("[0-9]+"):
        sign, number = "=", int(found[0])
    elif found := cursor.take(r" *([<>]=?|[=≤≥]) *(-?[0-9]+)?"):
        if found[2] is None:
            raise cursor.refusal(start, "needs a number: write one after >=, <= or =")
        sign, number = found[1], int(found[2])
    else:
        return None
    if abs(number) > HIGHEST_MARK:
        raise cursor.refusal(start, f"is too far for a die: name a face up to {HIGHEST_MARK:,}")
    if sign in ("<", ">"):
        strict = number + 1 if sign == ">" else number - 1
        raise cursor.refusal(
            start,
            f"differs between dice rollers: write {sign}={number} to include {number}, "
            f"or {sign}={strict} to leave it out",
        )
    return Match("=" if sign == "=" else "<=" if sign in ("<=", "≤") else ">=", number)
