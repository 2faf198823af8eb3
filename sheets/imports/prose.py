"""Cards or monsters pasted from a blog or a PDF, one to a line or to a paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sheets.imports import limits
from sheets.imports.cells import public_text
from sheets.imports.columns import ColumnRoles, Section, sections_of
from sheets.imports.markup import split_secret

BULLET = re.compile(r"(?:[-*•◦▪–—+]|[0-9]{1,5}[.)])\s+")
_NAMED = re.compile(
    r"(?:\*\*(?P<bold>[^*]{1,80}?)[.:]?\*\*|(?P<name>[^:(\t]{1,80}?))"
    r" ?(?:\((?P<aside>[^()]*)\))?(?:(?:[:\t]|\.(?= |$)| [-–—] |—|(?<=[*)]) )(?P<text>.*))?"
)
_LABELLED = re.compile(r"\**([^:*]{1,30}?)\**:\**\s*(.*)")
_SCORE = re.compile(r"([^\W\d][^\d:,;.]{0,20}?):? ([0-9][0-9,.]*?(?: ?[a-z]{2,3})?)(?:[,;.] |\.?$)")
_UNITS = (("Gold", r"[0-9].*\b(?:gp|gold)\b|[0-9.,]+gp"), ("Weight", r"[0-9½¼].*(?:lbs?|kg)\b\.?"))

NumberedLines = list[tuple[int, str]]


def as_sections(lines: list[str], roles: ColumnRoles) -> list[Section]:
    filled: NumberedLines = []
    secrets: defaultdict[int, list[str]] = defaultdict(list)
    for at, whole in enumerate(lines, 1):
        line, secret = split_secret(whole)
        if line.strip():
            filled.append((at, line.strip()))
        if secret and filled:
            secrets[filled[-1][0]].append(secret)
    limits.check_rows(len(filled), limits.MAX_FILLED_LINES)
    records = {}
    for entry in _entries(filled, roles):
        record = _record(entry, roles)
        if marked := [secret for at, _ in entry for secret in secrets[at]]:
            record["Secret"] = "\n".join([record.get("Secret", ""), *marked]).strip()
        records[entry[0][0]] = record
    return sections_of(records)


def _entries(filled: NumberedLines, roles: ColumnRoles) -> Iterator[NumberedLines]:
    """An entry starts at a heading, at a bullet, after an empty line, or else at every line."""
    if len(filled) > 1 and (roles.match(filled[0][1]) or filled[0][1].endswith(":")):
        filled = filled[1:]
    depths = [len(line) - len(line.lstrip("#")) for _, line in filled]
    bulleted = [bool(BULLET.match(line)) for _, line in filled]
    gaps = [at == 0 or filled[at - 1][0] + 1 < number for at, (number, _) in enumerate(filled)]
    deepest = max(depths, default=0)
    if deepest and depths.count(deepest) > 1 and sum(bulleted) < len(filled) / 2:
        starts = [depth == deepest for depth in depths]
    elif sum(bulleted) > 1:
        starts = bulleted
    elif len(filled) / 8 < sum(gaps) > 1 + any(depths) and sum(gaps) <= len(filled) / 2:
        starts = gaps
    else:
        lines = (line for _, line in filled)
        starts = [not (_label(line, roles) or line[0].islower()) for line in lines]
        starts = starts if starts[:1] == [True] else [not _label(t, roles) for _, t in filled]
    entry: NumberedLines = []
    for pair, start, depth in zip(filled, starts, depths, strict=True):
        if depth and (starts is gaps or not start or depths.count(deepest) == 1):
            continue
        if (start or (_label(pair[1], roles) or ("", ""))[0] == "Name") and entry:
            yield entry
            entry = []
        entry.append(pair)
    if entry:
        yield entry


def _label(line: str, roles: ColumnRoles) -> tuple[str, str] | None:
    found = _LABELLED.fullmatch(BULLET.sub("", line, count=1) if BULLET.match(line) else line)
    matched = roles.match(found[1]) if found else None
    if not found or not matched:
        return None
    usual = {"name": "Name", "text": "Text", "gold": "Gold", "weight": "Weight"}
    return usual.get(matched[1].key, matched[1].names[0].capitalize()), found[2]


def _record(entry: NumberedLines, roles: ColumnRoles) -> dict[str, str]:
    first = re.sub(" +", " ", entry[0][1].lstrip("# "))
    bullet = BULLET.match(first)
    first = first[bullet.end() :] if bullet else first
    record = {"Name": first, "Text": ""}
    label = _label(first, roles)
    if label and label[0] == "Name":
        record["Name"] = label[1]
    elif found := _NAMED.fullmatch(first):
        record = {"Name": found["bold"] or found["name"], "Text": (found["text"] or "").strip()}
        _read_parenthesis(found["aside"] or "", record)
        _read_scores(record, roles)
    last = "Text"
    for _, line in entry[1:]:
        if label := _label(line, roles):
            key, line = label
            # Words that follow a secret are more of the secret, and must not reach the card's face.
            last = key if key == "Secret" else "Text"
        else:
            key = last
        before = record.get(key, "")
        joint = "\n" if before.endswith((".", "!", "?")) else " "
        record[key] = f"{before}{joint}{line}".strip()
    return record


def _read_scores(record: dict[str, str], roles: ColumnRoles) -> None:
    """The numbers that open a text, as in "HD 2, Speed 30 ft. Sneaky"."""
    while (found := _SCORE.match(record["Text"])) and (label := _label(f"{found[1]}:", roles)):
        if label[0] in record or label[0] == "Secret":
            return
        record[label[0]], record["Text"] = found[2], record["Text"][found.end() :]


def _read_parenthesis(aside: str, record: dict[str, str]) -> None:
    """The price and weight in "Rope (1 gp, 10 lb)". Anything else is part of the name."""
    rest = []
    for part in filter(None, re.split(r"[,;] ", aside)):
        keys = [
            key for key, unit in _UNITS if re.fullmatch(unit, public_text(part)[:60], re.IGNORECASE)
        ]
        if keys:
            record[keys[0]] = part
        else:
            rest.append(part)
    if rest:
        record["Name"] += f" ({', '.join(rest)})"
