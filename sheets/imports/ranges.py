"""The numbers beside a table's results, and the die that they are for."""

import re
from dataclasses import dataclass

_N = r"[-−]?[0-9]{1,6}(?:\.0+)?"
_DASH = r"(?: ?(?:[-‐‑‒–—―−~…]|--|\.{2,3}) ?| to )"
_ONE = rf"{_N}(?:{_DASH}{_N})?"
RANGE = (
    rf"{_N}(?:\+| or (?:more|higher|less|lower))|(?:[≤≥]|[<>]=) ?{_N}"
    rf"|{_ONE}(?:(?:, ?| ?[/&;] ?| or ){_ONE}){{0,20}}"
)
_RANGE = re.compile(RANGE)
_SPAN = re.compile(rf"({_N})(?:{_DASH}({_N}))?")
DIE = re.compile(r"(?<![^\W_])([0-9]{0,2})[dDwW]([0-9]{1,6}|%)([-+][0-9]{1,3}(?!\w))?(?![^\W_])")

_MONTHS = (
    *("jan|jän|ene", "feb|fév", "mar|mär|mrz", "apr|avr|abr", "may|mai", "jun|juin", "jul|juil"),
    *("aug|aoû|ago", "sep", "oct|okt", "nov", "dec|dez|déc|dic"),
)
_MONTH = rf"((?:{'|'.join(_MONTHS)})[a-zé]{{0,6}})"
_DAY_MONTH = re.compile(rf"([0-9]{{1,2}})[-./ ]+{_MONTH}\.?(?:[-./ ]+[0-9]{{2,4}})?")
_MONTH_DAY = re.compile(rf"{_MONTH}[-./ ]+([0-9]{{1,2}})(?:,? [0-9]{{4}})?")
_ISO = re.compile(r"(?P<y>[0-9]{4})-(?P<a>[0-9]{2})-(?P<b>[0-9]{2})(?:[ t]00:00.*)?")
_LOCAL = re.compile(r"(?P<a>[0-9]{1,2})([./])(?P<b>[0-9]{1,2})\2(?P<y>[0-9]{4})")

# The end of "96+" or "3 or less", until the dice are known.
OPEN = 10**7


@dataclass(frozen=True)
class Range:
    spans: tuple[tuple[int, int], ...]
    # A spreadsheet had taken it for a date.
    was_date: bool = False


def read_range(cell: str) -> Range | None:
    text = cell.strip().lower()
    if not text or len(text) > 100:
        return None
    if was_date := _range_from_date(text):
        return Range((was_date,), was_date=True)
    text = text.removesuffix(".").removesuffix(":").strip("()[]")
    # A spreadsheet that writes decimals with a point has made this of "13,14".
    if (pair := re.fullmatch(r"([0-9]+)\.([0-9]+)", text)) and int(pair[1]) + 1 == int(pair[2]):
        text = text.replace(".", ",")
    text = re.sub(r"^([0-9]+),0$", r"\1", text) if text != "9,0" else text
    if not _RANGE.fullmatch(text):
        return None
    spans = [(_number(low), _number(high or low)) for low, high in _SPAN.findall(text)]
    if text.endswith(("+", "more", "higher")) or text.startswith(("≥", ">")):
        return Range(((spans[0][0], OPEN),))
    if text.endswith(("less", "lower")) or text.startswith(("≤", "<")):
        return Range(((-OPEN, spans[0][0]),))
    joined: list[tuple[int, int]] = []
    for low, high in spans:
        if high == 0 and (before := low or (joined[-1][1] if joined else 0)) > 0:
            high = zero_face_value(before)
            low = low or high
        if joined and joined[-1][1] + 1 == low:
            low = joined.pop()[0]
        joined.append((low, high))
    return Range(tuple(joined))


def zero_face_value(below: int) -> int:
    """The value of the face that shows all zeros: the 10 of a d10, the 100 of a d100."""
    return int(10 ** len(str(below)))


def find_dice(text: str) -> str:
    found = DIE.search(text)
    if found is None:
        return ""
    count = found[1] if found[1] not in ("", "0", "1") else ""
    sides = {"%": "100", "00": "100"}.get(found[2], found[2])
    return f"{count}d{sides}{found[3] or ''}"


def _number(text: str) -> int:
    return int(text.replace("−", "-").partition(".")[0])


def _range_from_date(text: str) -> tuple[int, int] | None:
    """Whether 3-5 became March 5 or the 3rd of May, the smaller number came first."""
    if found := _DAY_MONTH.fullmatch(text):
        one, other = int(found[1]), _month(found[2])
    elif found := _MONTH_DAY.fullmatch(text):
        one, other = _month(found[1]), int(found[2])
    elif found := _ISO.fullmatch(text) or _LOCAL.fullmatch(text):
        one, other = int(found["a"]), int(found["b"])
        # No month has a 40th day, so 1-40 became January 1940.
        if 1 in (one, other) and int(found["y"]) <= 2000:
            one, other = max(one, other), int(found["y"]) % 100 or 100
    else:
        return None
    return min(one, other or 100), max(one, other or 100)


def _month(word: str) -> int:
    return next(n for n, starts in enumerate(_MONTHS, 1) if re.match(starts, word))
