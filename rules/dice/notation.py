"""The parser for dice notation. All of the text is understood, or it is refused."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from rules.dice.bounds import bounds
from rules.dice.budget import QUICK_STEPS, Budget
from rules.dice.comments import DIE, EDGE, read_comment, unreadable
from rules.dice.cursor import MAX_CHARACTERS, Cursor
from rules.dice.formatter import TERSE, format_term
from rules.dice.modifiers import MODIFIER_WORD, read_keep, read_modifiers
from rules.dice.ratios import Ratio, added, common_denominator
from rules.dice.solver import Solver
from rules.dice.terms import (
    DIGIT_DICE,
    Expression,
    Group,
    Keep,
    Labelled,
    Negative,
    Number,
    Operation,
    Pool,
    Term,
    negative,
    pools,
)
from rules.refusal import Refusal
from rules.words import listed

MAX_DICE = 100
MAX_SIDES = 1000
MAX_NESTING = 20
MAX_THROWS = 2000
MAX_TOTAL = 1_000_000_000

# Other rollers' commands, some of which keep a roll from the table.
_PREFIX = (
    r" *(?:[/!.?](?:(?P<private>gm?r(?:oll)?)|(?P<blind>b(?:r(?:oll)?|lindroll))"
    r"|r(?:oll)?|p(?:r|ublicroll)|dice)|roll)(?: +|(?![a-z])|(?=[dw][0-9%f]))"
)
_OPERAND = r"(?= *-?(?:[0-9({@]|[dw][0-9%f]))"
_THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9dw])"


def parse(text: str, values: Mapping[str, int] | None = None) -> Expression:
    """Read a roll. `values` are the sheet's numbers, which `@name` stands for."""
    cursor = Cursor(text)
    if cursor.take(r"\[\["):
        if not cursor.folded.endswith("]]"):
            raise cursor.refusal(0, "must be closed by ]] at the very end: add or move that")
        cursor.end -= 2
    prefix = cursor.take(_PREFIX)
    if cursor.peek(r" *(#|$)"):
        raise Refusal("There is nothing to roll: type some dice, such as 2d6+1.")
    parser = _Parser(cursor, values or {})
    term = parser.sum().floor()
    comment = read_comment(cursor)
    term = parser.with_edge(term)
    written = format_term(term)
    if len(written) > MAX_CHARACTERS:
        written = format_term(term, TERSE)
    if len(written) > MAX_CHARACTERS:
        raise Refusal(f"Written in full, that roll is over {MAX_CHARACTERS} characters: trim it.")
    expression = Expression(term, written, comment)
    if prefix and prefix.lastgroup:
        return replace(expression, audience="blind" if prefix["blind"] else "private")
    return expression


class _Parser:
    def __init__(self, cursor: Cursor, values: Mapping[str, int]) -> None:
        self.cursor = cursor
        self.values = {_name(name): value for name, value in values.items()}
        self.solver = Solver(Budget(QUICK_STEPS))
        self.depth = 0
        self.dice = 0
        self.throws = Fraction(0)
        self.edge: re.Match[str] | None = None
        # The dice that were read last, if no number or parenthesis has come since.
        self.open_pool: Pool | None = None
        # Inside floor(), ceil() or round(), a division is exact until that rounds it.
        self.rounding_later = False
        # The last number that was read with a comma between its thousands.
        self.thousands: re.Match[str] | None = None

    def sum(self) -> Ratio:
        start = self.cursor.skip_spaces()
        ratio = self.product()
        while found := self.cursor.take(rf" *(?:(\+|plus{_OPERAND})|-|minus{_OPERAND})"):
            right = self.product()
            (left, more), denominator = self.over_common_denominator([ratio, right], start)
            ratio = Ratio(added(left, more if found[1] else negative(more)), denominator)
            self.check_size(ratio, start)
        return ratio

    def product(self) -> Ratio:
        cursor = self.cursor
        start = cursor.skip_spaces()
        ratio = self.signed()
        while found := cursor.take(
            rf" *((?P<over>/|divided by{_OPERAND})|\*|(?:times|multiplied by){_OPERAND}"
            r"|x(?= *(?:[0-9(@<>=]|$)))"
        ):
            if found[1] == "x":
                self.check_multiplies(found.start(1))
            after = cursor.place
            right = self.signed()
            if not found["over"]:
                ratio = ratio.times(right)
            elif self.solver.may_be_zero(right.numerator):
                raise cursor.refusal(after, "might be 0: divide by something that never is")
            elif self.rounding_later:
                ratio = ratio.over(right)
            else:
                exact = ratio.over(right)
                ratio = Ratio(Operation("/", exact.numerator, exact.denominator))
            self.check_size(ratio, start)
        return ratio

    def check_multiplies(self, place: int) -> None:
        """To some rollers, an x after dice and before one of their faces means to explode."""
        cursor = self.cursor
        if self.open_pool is None or cursor.peek(rf" *(?:{_THOUSANDS}|[0-9]+\.[0-9])"):
            return
        number = cursor.peek(r" *([0-9]+)(?![0-9dw])")
        if not number or int(number[1]) <= self.open_pool.sides:
            cursor.take(" *[0-9]*")
            raise cursor.refusal(
                place, "differs between dice rollers: write * to multiply, or ! to explode"
            )

    def over_common_denominator(self, ratios: list[Ratio], start: int) -> tuple[list[Term], Term]:
        if (found := common_denominator(ratios)) is None:
            raise self.cursor.refusal(start, "is too intricate: round each division by itself")
        return found

    def check_size(self, ratio: Ratio, start: int) -> Ratio:
        if max(_size(ratio.numerator), _size(ratio.denominator)) > MAX_TOTAL:
            raise self.cursor.refusal(start, f"is too large: keep totals within {MAX_TOTAL:,}")
        return ratio

    def signed(self) -> Ratio:
        cursor = self.cursor
        signs = cursor.take(r"[-+ ]*")
        ratio = self.atom()
        start = cursor.place
        if found := cursor.take(r" *\[([^\[\]]*)(\]?)"):
            label = cursor.words(*found.span(1))
            if not found[2] or not label:
                raise cursor.refusal(start, "is not a whole label: write one as in 2d6[fire]")
            ratio = replace(ratio, numerator=_labelled(ratio.numerator, label))
        while found := cursor.take(rf" *(?:(?:with|at|w/) *|\((?={EDGE}\)))?(?P<edge>{EDGE})"):
            if self.edge:
                raise cursor.refusal(found.start(), "is a second adv or dis: keep one or neither")
            self.edge = found
            if "(" in found[0]:
                cursor.take(r"\)")
        return ratio.negative() if signs and signs[0].count("-") % 2 else ratio

    def atom(self) -> Ratio:
        cursor = self.cursor
        start = cursor.place
        if found := cursor.take(rf"(?P<edge>{EDGE})"):
            return Ratio(self.counted(Pool(2, 20, keeps=(_edge_keep(found),)), start))
        count = None if cursor.peek(r"[dw](?![a-z])|df") else self.value()
        if count is not None and not cursor.take(rf"(?=[dw](?![a-z])|df)| +(?={DIE})"):
            self.open_pool = None
            return count
        number = 1 if count is None else self.fixed(count, start)
        if number < 0:
            raise cursor.refusal(start, f"comes to {number} dice: roll 0 or more")
        cursor.take("[dw]")
        return Ratio(self.counted(read_modifiers(cursor, self.die(number, start), start), start))

    def die(self, count: int, start: int) -> Pool:
        cursor = self.cursor
        if count > MAX_DICE:
            cursor.take("[0-9]*")
            raise cursor.refusal(start, f"is too many dice: roll at most {MAX_DICE} at once")
        if cursor.take("f"):
            return Pool(count, 3, "fate")
        if cursor.take("%|00(?![0-9])"):
            return Pool(count, 100)
        if not cursor.take(r"(?=[(@])| *(?=[0-9])"):
            raise cursor.refusal(start, "needs a number of sides: write one, as in 2d6")
        written = cursor.peek("[0-9]")
        sides = self.fixed(self.value(), start)
        if not 1 <= sides <= MAX_SIDES:
            raise cursor.refusal(start, f"is no die: give it from 1 to {MAX_SIDES:,} sides")
        if sides in DIGIT_DICE and not written:
            raise cursor.refusal(
                start, f"comes to d{sides}, which is a d6 for each digit: write d{sides} for that"
            )
        return Pool(count, sides, "digits" if sides in DIGIT_DICE else "plain")

    def counted(self, pool: Pool, start: int) -> Pool:
        self.open_pool = pool
        self.dice += pool.count
        self.throws += _throws(pool)
        if self.dice > MAX_DICE:
            raise self.cursor.refusal(
                start, f"makes {self.dice} dice in all: roll at most {MAX_DICE} at once"
            )
        if self.throws > MAX_THROWS:
            raise self.cursor.refusal(
                start, f"would take over {MAX_THROWS:,} throws: reroll or explode fewer faces"
            )
        return pool

    def fixed(self, ratio: Ratio, start: int) -> int:
        if any(pools(ratio.floor())):
            raise self.cursor.refusal(start, "uses dice to choose dice: roll them one by one")
        if bounds(ratio.numerator)[0] % bounds(ratio.denominator)[0]:
            raise self.cursor.refusal(start, "is not a whole number of dice or sides: round it")
        return int(bounds(ratio.floor())[0])

    def value(self) -> Ratio:
        cursor = self.cursor
        start = cursor.place
        if (ratio := self.number()) is not None:
            return self.check_size(ratio, start)
        if found := cursor.take(r"@(\w*)"):
            return self.check_size(Ratio(self.named(_name(found[1]), start)), start)
        if found := cursor.take(r"(floor|ceil|round) *\("):
            return self.check_size(Ratio(self.rounded(found[1], start)), start)
        if found := cursor.take(r"(max|min) *\(|[({]"):
            return self.check_size(self.bracketed(found, start), start)
        if cursor.peek("#|$"):
            last = len(cursor.folded[:start].rstrip()) - 1
            raise cursor.refusal(last, "has nothing after it: add a number or dice, or remove it")
        raise cursor.refusal(start, "is not a number or dice: write something like 2d6+1")

    def number(self) -> Ratio | None:
        cursor = self.cursor
        start = cursor.place
        if cursor.take(r"[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])"):
            raise cursor.refusal(
                start, "could be thousands or a decimal: drop the point, or use / for a fraction"
            )
        if found := cursor.take(r"[0-9]*\.[0-9]+"):
            decimal = Fraction(found[0])
            return Ratio(Number(decimal.numerator), Number(decimal.denominator))
        if found := cursor.take(_THOUSANDS):
            self.thousands = found
        elif not self.depth and cursor.take("[0-9]+,[0-9]+"):
            raise cursor.refusal(start, "is not a number here: write a decimal with a point")
        found = found or cursor.take("[0-9]+")
        return Ratio(Number(int(found[0].replace(",", "")))) if found else None

    def rounded(self, way: str, start: int) -> Term:
        outside, self.rounding_later = self.rounding_later, True
        ratio, *others = self.members(")", start)
        self.rounding_later = outside
        if others:
            raise self.cursor.refusal(start, f"rounds one value, as in {way}(d10/2)")
        term = {"floor": ratio.floor, "ceil": ratio.ceil, "round": ratio.round}[way]()
        if term is None:
            raise self.cursor.refusal(start, "cannot round a division by dice: use floor or ceil")
        return term

    def bracketed(self, opener: re.Match[str], start: int) -> Ratio:
        """Parentheses, a group in braces or parentheses, or max() or min()."""
        cursor = self.cursor
        members = self.members("}" if opener[0] == "{" else ")", start)
        if len(members) == 1 and opener[0] == "(":
            return members[0]
        if len(members) == 1:
            raise cursor.refusal(start, "needs two or more totals, as in max(d6, d8) or {d6, d8}kh")
        keeps: tuple[Keep, ...] = ()
        if opener[1]:
            keeps = (Keep("kh" if opener[1] == "max" else "kl", 1),)
        while not opener[1]:
            cursor.take(f" +(?={MODIFIER_WORD})")
            if (keep := read_keep(cursor, keeps, len(members), "total")) is None:
                break
            keeps += (keep,)
        if not keeps and opener[0] == "(":
            raise cursor.refusal(start, "lists totals but keeps none: add kh or kl, or use +")
        numerators, denominator = self.over_common_denominator(members, start)
        return Ratio(Group(tuple(numerators), keeps), denominator)

    def members(self, closer: str, start: int) -> list[Ratio]:
        cursor = self.cursor
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise cursor.refusal(start, f"is nested too deep: use {MAX_NESTING} levels at most")
        members = [self.sum()]
        while cursor.take(" *,"):
            members.append(self.sum())
        self.depth -= 1
        listing = len(members) > 1 or cursor.folded[start] in "{m"
        if listing and self.thousands and self.thousands.start() > start:
            cursor.place = self.thousands.end()
            raise cursor.refusal(
                self.thousands.start(),
                "could be one number or two: remove the comma, or put a space after it",
            )
        if cursor.take(f" *[{closer}]"):
            return members
        if cursor.peek(" *(#|$)"):
            raise cursor.refusal(start, f"is never closed: add a {closer}")
        raise unreadable(cursor)

    def named(self, name: str, start: int) -> Term:
        if name not in self.values:
            known = listed((f"@{known}" for known in self.values), "or")
            advice = f"use {known}" if known else "there are none here, so write the number"
            raise self.cursor.refusal(start, f"is not a sheet value: {advice}")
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


def _name(name: str) -> str:
    return "_".join(name.casefold().split())


def _labelled(term: Term, label: str) -> Term:
    if isinstance(term, Negative):
        return Negative(Labelled(term.term, label))
    return Labelled(term, label)


def _edge_keep(word: re.Match[str]) -> Keep:
    return Keep("kh" if word["edge"].startswith("adv") else "kl", 1)


def _swap(term: Term, old: Pool, new: Pool) -> Term:
    if isinstance(term, Operation):
        return Operation(term.operator, _swap(term.left, old, new), _swap(term.right, old, new))
    if isinstance(term, Group):
        return replace(term, members=tuple(_swap(member, old, new) for member in term.members))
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
        case Group():
            return sum(sorted(map(_size, term.members), reverse=True)[: len(term.places)])
        case Operation():
            left, right = _size(term.left), _size(term.right)
            if term.operator == "/":
                return left // right if isinstance(term.right, Number) else left
            return left * right if term.operator == "*" else left + right
