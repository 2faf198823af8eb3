"""Reading dice notation. All of the text is understood, or it is refused."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from rules.dice.cursor import MOST_CHARACTERS, Cursor
from rules.dice.modifiers import MODIFIER_WORD, read_modifiers
from rules.dice.reach import reach
from rules.dice.solving import Solver
from rules.dice.spelling import TERSE, spell
from rules.dice.terms import (
    Expression,
    Keep,
    Labelled,
    Negative,
    Number,
    Operation,
    Operator,
    Pool,
    Term,
    pools,
)
from rules.dice.work import Work
from rules.refusal import Refusal
from rules.words import listed

__all__ = ["Expression", "parse"]

MOST_DICE = 100
MOST_SIDES = 1000
MOST_NESTING = 20
MOST_THROWS = 2000
LARGEST = 1_000_000_000
_DIVISOR_STEPS = 300_000

_EDGE = r"(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?!\w)"
_DIE = r"[dw](?: *[0-9]|[%(@]|f(?![a-z])|f(?=k|d[hl]|r[or]|cs))"
_NOTATION_IN_WORDS = re.compile(
    rf"(?<!\w)(?:[0-9]*[dw](?:[0-9%]|f(?!\w))|{_EDGE}|@\w|(?:k[hl]|d[hl]|r[or]|x)[0-9])"
    r"|(?:[+*<>=≤≥]|(?<!\w)[-/]) *[0-9(@]"
)


def parse(text: str, values: Mapping[str, int] | None = None) -> Expression:
    """Read a roll. `values` are the sheet's numbers, which `@name` stands for."""
    cursor = Cursor(text)
    if cursor.take(r"\[\["):
        if not cursor.folded.endswith("]]"):
            raise cursor.refusal(0, "must be closed by ]] at the very end: add or move that")
        cursor.end -= 2
    cursor.take(r" *[/!]r(?:oll)?(?: +|(?![a-z])|(?=[dw][0-9%f]))")
    if cursor.peek(r" *(#|$)"):
        raise Refusal("There is nothing to roll: type some dice, such as 2d6+1.")
    reader = _Reader(cursor, values or {})
    term = reader.sum()
    comment = _read_comment(cursor)
    term = reader.with_edge(term)
    spelled = spell(term)
    if len(spelled) > MOST_CHARACTERS:
        spelled = spell(term, TERSE)
    if len(spelled) > MOST_CHARACTERS:
        raise Refusal(f"Written in full, that roll is over {MOST_CHARACTERS} characters: trim it.")
    return Expression(term, spelled, comment)


class _Reader:
    def __init__(self, cursor: Cursor, values: Mapping[str, int]) -> None:
        self.cursor = cursor
        self.values = {_name(name): value for name, value in values.items()}
        self.solver = Solver(Work(_DIVISOR_STEPS))
        self.depth = 0
        self.dice = 0
        self.throws = Fraction(0)
        self.edge: re.Match[str] | None = None
        # The dice that were read last, if no number or parenthesis has come since.
        self.open_pool: Pool | None = None

    def sum(self) -> Term:
        start = self.cursor.skip_spaces()
        term = self.product()
        while found := self.cursor.take(r" *([-+])"):
            term = self.join("+" if found[1] == "+" else "-", term, self.product(), start)
        return term

    def product(self) -> Term:
        cursor = self.cursor
        start = cursor.skip_spaces()
        term = self.signed()
        while found := cursor.take(r" *([*/]|x(?= *(?:[0-9(@<>=]|$)))"):
            if found[1] == "x" and self.open_pool:
                number = cursor.peek(r" *([0-9]+)(?![0-9dw])")
                if not number or int(number[1]) <= self.open_pool.sides:
                    cursor.take(" *[0-9]*")
                    raise cursor.refusal(
                        found.start(1),
                        "differs between dice rollers: write * to multiply, or ! to explode",
                    )
            after = cursor.place
            right = self.signed()
            if found[1] == "/" and self.solver.may_be_zero(right):
                raise cursor.refusal(after, "might be 0: divide by something that never is")
            term = self.join("/" if found[1] == "/" else "*", term, right, start)
        return term

    def join(self, operator: Operator, left: Term, right: Term, start: int) -> Term:
        return self.within_size(Operation(operator, left, right), start)

    def within_size(self, term: Term, start: int) -> Term:
        if _size(term) > LARGEST:
            raise self.cursor.refusal(start, f"is too large: keep totals within {LARGEST:,}")
        return term

    def signed(self) -> Term:
        cursor = self.cursor
        signs = cursor.take(r"[-+ ]*")
        term = self.atom()
        start = cursor.place
        if found := cursor.take(r" *\[([^\[\]]*)(\]?)"):
            label = cursor.words(*found.span(1))
            if not found[2] or not label:
                raise cursor.refusal(start, "is not a whole label: write one as in 2d6[fire]")
            term = Labelled(term, label)
        while found := cursor.take(rf" *{_EDGE}"):
            if self.edge:
                raise cursor.refusal(found.start(), "is a second adv or dis: keep one or neither")
            self.edge = found
        return _negative(term) if signs and signs[0].count("-") % 2 else term

    def atom(self) -> Term:
        cursor = self.cursor
        start = cursor.place
        if found := cursor.take(_EDGE):
            return self.counted(Pool(2, 20, keeps=(_edge_keep(found),)), start)
        count = None if cursor.peek(r"[dw](?![a-z])|df") else self.value()
        if count is not None and not cursor.take(rf"(?=[dw](?![a-z])|df)| +(?={_DIE})"):
            self.open_pool = None
            return count
        number = 1 if count is None else self.fixed(count, start)
        if number < 0:
            raise cursor.refusal(start, f"comes to {number} dice: roll 0 or more")
        cursor.take("[dw]")
        return self.counted(read_modifiers(cursor, self.die(number, start), start), start)

    def die(self, count: int, start: int) -> Pool:
        cursor = self.cursor
        if count > MOST_DICE:
            cursor.take("[0-9]*")
            raise cursor.refusal(start, f"is too many dice: roll at most {MOST_DICE} at once")
        if cursor.take("f"):
            return Pool(count, 3, "fate")
        if cursor.take("%"):
            return Pool(count, 100)
        if not cursor.take(r"(?=[(@])| *(?=[0-9])"):
            raise cursor.refusal(start, "needs a number of sides: write one, as in 2d6")
        written = cursor.peek("[0-9]")
        sides = self.fixed(self.value(), start)
        if not 1 <= sides <= MOST_SIDES:
            raise cursor.refusal(start, f"is no die: give it from 1 to {MOST_SIDES:,} sides")
        if sides == 66 and not written:
            raise cursor.refusal(start, "comes to d66, which is tens and units: write d66 for that")
        return Pool(count, sides, "d66" if sides == 66 else "plain")

    def counted(self, pool: Pool, start: int) -> Pool:
        self.open_pool = pool
        self.dice += pool.count
        self.throws += _throws(pool)
        if self.dice > MOST_DICE:
            raise self.cursor.refusal(
                start, f"makes {self.dice} dice in all: roll at most {MOST_DICE} at once"
            )
        if self.throws > MOST_THROWS:
            raise self.cursor.refusal(
                start, f"would take over {MOST_THROWS:,} throws: reroll or explode fewer faces"
            )
        return pool

    def fixed(self, term: Term, start: int) -> int:
        if any(pools(term)):
            raise self.cursor.refusal(start, "uses dice to choose dice: roll them one by one")
        return int(reach(term)[0])

    def value(self) -> Term:
        cursor = self.cursor
        start = cursor.place
        if cursor.take(r"[0-9]*[.,][0-9]+"):
            raise cursor.refusal(start, "is not a whole number: use digits only, and / to divide")
        if found := cursor.take("[0-9]+"):
            return self.within_size(Number(int(found[0])), start)
        if found := cursor.take(r"@(\w*)"):
            return self.within_size(self.named(_name(found[1]), start), start)
        if cursor.take(r"\("):
            self.depth += 1
            if self.depth > MOST_NESTING:
                raise cursor.refusal(
                    start, f"is nested too deep: use {MOST_NESTING} levels at most"
                )
            term = self.sum()
            self.depth -= 1
            if cursor.take(r" *\)"):
                return term
            if cursor.peek(" *(#|$)"):
                raise cursor.refusal(start, "is never closed: add a )")
            raise _stray(cursor)
        if cursor.peek("#|$"):
            last = len(cursor.folded[:start].rstrip()) - 1
            raise cursor.refusal(last, "has nothing after it: add a number or dice, or remove it")
        raise cursor.refusal(start, "is not a number or dice: write something like 2d6+1")

    def named(self, name: str, start: int) -> Term:
        if name not in self.values:
            known = listed((f"@{known}" for known in self.values), "or")
            mend = f"use {known}" if known else "there are none here, so write the number"
            raise self.cursor.refusal(start, f"is not a sheet value: {mend}")
        value = self.values[name]
        term: Term = Number(abs(value))
        if not self.cursor.peek(r" *\["):
            term = Labelled(term, name)
        return Negative(term) if value < 0 else term

    def with_edge(self, term: Term) -> Term:
        """Apply a trailing adv or dis to the expression's one d20."""
        if self.edge is None:
            return term
        self.cursor.place = self.edge.end()
        twenties = [pool for pool in pools(term) if pool.sides == 20]
        if [(pool.count, pool.keeps, pool.explode) for pool in twenties] != [(1, (), ())]:
            raise self.cursor.refusal(
                self.edge.start(),
                "needs a single plain d20: for other dice, say what to keep, as in 3d6kh2",
            )
        self.counted(twenties[0], self.edge.start())
        doubled = replace(twenties[0], count=2, keeps=(_edge_keep(self.edge),))
        return _swap(term, twenties[0], doubled)


def _read_comment(cursor: Cursor) -> str:
    start = cursor.skip_spaces()
    if cursor.take("#|$"):
        return cursor.words(cursor.place, cursor.end)
    first = cursor.folded[start]
    is_word = first.isalpha() or first in "\"'“‘„«¿¡" or ord(first) >= 0x2600
    if cursor.folded[start - 1] != " " or not is_word or first.isnumeric() or cursor.peek(_DIE):
        raise _stray(cursor)
    found = cursor.peek(MODIFIER_WORD) or _NOTATION_IN_WORDS.search(
        cursor.folded, start, cursor.end
    )
    if found:
        raise cursor.refusal(
            found.start(),
            "looks like part of the roll but would be ignored: "
            "join it to the dice, or put # before the comment",
        )
    return cursor.words(start, cursor.end)


def _stray(cursor: Cursor) -> Refusal:
    start = cursor.skip_spaces()
    if cursor.peek(rf"[0-9(@]|{_DIE}"):
        return cursor.refusal(start, "has no operator before it: add +, -, * or /")
    if cursor.take(r"\)"):
        return cursor.refusal(start, "closes nothing: remove it, or add a (")
    if cursor.peek("[<>=≤≥]"):
        return cursor.refusal(
            start, "cannot test a total: remove it, or count dice that meet a mark, as in 3d6>=5"
        )
    if cursor.folded[start].isnumeric() or cursor.peek(r"\^"):
        return cursor.refusal(start, "cannot be read as a number: use the digits 0 to 9, and *")
    return cursor.refusal(start, "is not dice notation: remove it, or put # before a comment")


def _name(name: str) -> str:
    return "_".join(name.casefold().split())


def _negative(term: Term) -> Term:
    return term.term if isinstance(term, Negative) else Negative(term)


def _edge_keep(word: re.Match[str]) -> Keep:
    return Keep("kh" if word[1].startswith("adv") else "kl", 1)


def _swap(term: Term, old: Pool, new: Pool) -> Term:
    if isinstance(term, Operation):
        return Operation(term.operator, _swap(term.left, old, new), _swap(term.right, old, new))
    if isinstance(term, Negative | Labelled):
        return replace(term, term=_swap(term.term, old, new))
    return new if term is old else term


def _throws(pool: Pool) -> Fraction:
    """How many dice the pool throws on average, or a little more."""
    once = 1 + Fraction(len(pool.matching(pool.reroll_once)), len(pool.weights))
    return pool.count * pool.run * once * Fraction(len(pool.faces), len(pool.weights))


def _size(term: Term) -> int:
    """How far from 0 a term gets, given no more explosions than usual."""
    match term:
        case Number():
            return term.value
        case Pool():
            dice = len(term.kept(term.count)) * round(term.run)
            return dice * (1 if term.success else term.faces[-1])
        case Negative() | Labelled():
            return _size(term.term)
        case Operation():
            left, right = _size(term.left), _size(term.right)
            if term.operator == "/":
                return left // right if isinstance(term.right, Number) else left
            return left * right if term.operator == "*" else left + right
