"""Tables typed or pasted as lines: "01–40 Rats", "3x Rats", or just "Rats"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.random_tables.table import RandomTable
from sheets.imports import limits
from sheets.imports.cells import escape_cell, is_heading, public_text
from sheets.imports.ranges import DIE, RANGE, find_dice, read_range
from sheets.imports.result import Location, quoted
from sheets.imports.table_drafts import Entry, TableDraft, TablesResult

_BULLET = re.compile(r"(?:[*•◦▪+]|[-–—])\s+")
_NUMBERED = re.compile(
    rf"[(\[*]{{0,2}}(?P<range>{RANGE})"
    r"(?:\*{0,2}(?::\*{0,2}|[.)\]]\*{0,2}(?![0-9])| [-–—=|:](?= )|\t|(?= )|$)|[-–—](?=[^\W\d]))"
    r" *(?P<text>.*)"
)
_WEIGHTED = re.compile(r"([0-9]{1,6}) ?[x×] +(.+)")
_RULE = re.compile(r"[-=_*~`]{3,}")
_TITLE_WORDS = re.compile(r"(?:roll|results?|text|entry|die|dice|table)\b[ :]*", re.IGNORECASE)


@dataclass(frozen=True)
class _TextLine:
    location: Location
    text: str
    # An empty line comes before it.
    apart: bool


def numbered(line: str) -> re.Match[str] | None:
    bullet = _BULLET.match(line)
    return _NUMBERED.fullmatch(line[bullet.end() :] if bullet else line)


def is_continuation(line: str) -> bool:
    """Whether a line reads as more of the one above. "d6 Weather" does not."""
    return line[0].islower() and not DIE.match(line)


def draft_from_titles(titles: list[str]) -> TableDraft:
    """The table that some lines introduce: a name, perhaps with its die, and a remark or two."""
    texts = [public_text(title.lstrip("#= ")) for title in titles]
    dice = next((die for text in reversed(texts) if (die := find_dice(text))), "")
    names = [_without_die(text) for text in texts]
    short = [at for at, name in enumerate(names) if 0 < len(name) <= 80 and name[-1] != "."]
    marked = [at for at in short if is_heading(titles[at]) or find_dice(texts[at])]
    if not short:
        return TableDraft("", dice)
    at = (marked or short)[-1]
    remarks = (text for text, name in zip(texts[at + 1 :], names[at + 1 :], strict=True) if name)
    return TableDraft(names[at], dice, "\n".join(remarks))


def _without_die(title: str) -> str:
    name = re.sub(r"\( *(?:roll)? *\)|\[ *\]", "", DIE.sub("", title, count=1), flags=re.IGNORECASE)
    name = name.strip(" \t:-–—|,;=")
    return name if _TITLE_WORDS.sub("", name).strip() else ""


def drafts_from_lines(
    texts: list[str], result: TablesResult, *, titles: bool = True
) -> list[TableDraft]:
    """Without `titles`, as in the editor, no line is taken for a name or a remark."""
    lines = [
        _TextLine(Location(at + 1), line.strip(), at > 0 and not texts[at - 1].strip())
        for at, line in enumerate(texts)
        if line.strip() and not _RULE.fullmatch(line.strip())
    ]
    limits.check_rows(len(lines), limits.MAX_FILLED_LINES)
    entries = [_entry(line) for line in lines]
    numbers = [entry.low for entry in entries if entry]
    few = len(numbers) * 2 < len(lines) and (len(numbers) < 2 or min(numbers) > 3)
    if not numbers or few or sum(bool(_WEIGHTED.match(w.text)) for w in lines) > len(numbers):
        return list(_unnumbered_drafts(lines, titles))
    drafts = list(_numbered_drafts(lines, entries, result, titles))
    return drafts if titles else [TableDraft(entries=[e for d in drafts for e in d.entries])]


def _entry(line: _TextLine) -> Entry | None:
    found = numbered(line.text)
    if found is None or _WEIGHTED.match(line.text):
        return None
    return Entry(line.location, "", read_range(found["range"])).add_text(found["text"])


def _numbered_drafts(
    lines: list[_TextLine], entries: list[Entry | None], result: TablesResult, titles: bool
) -> Iterator[TableDraft]:
    draft: TableDraft | None = None
    loose: list[_TextLine] = []
    later = iter([entry for entry in entries if entry][1:])
    for line, entry in zip(lines, entries, strict=True):
        following = next(later, None) if entry else None
        last = draft.entries[-1] if draft else None
        if entry and last and not line.apart and _is_wrapped(last, entry, following):
            result.warn(line.location, f"{quoted(line.text)} is read as more of the result above.")
            entry = None
        if entry is None:
            loose.append(line)
            continue
        apart = line.apart or bool(loose)
        ends = draft is None or (titles and draft.ends_before(entry, apart=apart))
        if last:
            loose = _join_wrapped(last, loose, strict=ends or not titles)
        if not (ends and titles):
            _report_skipped(loose, result, blocks=not titles)
        if ends or draft is None:
            if draft:
                yield draft
            draft = draft_from_titles([line.text for line in loose] if titles else [])
        draft.entries.append(entry)
        loose = []
    if draft:
        loose = _join_wrapped(draft.entries[-1], loose, strict=not titles)
        _report_skipped(loose, result, blocks=not titles)
        yield draft


def _is_wrapped(last: Entry, entry: Entry, following: Entry | None) -> bool:
    """A wrapped line may start with a number, which then breaks a run that goes on after it."""
    if entry.low == last.high + 1 or entry.low != entry.high:
        return False
    if not last.text:
        return bool(entry.text)
    return following is not None and following.low == last.high + 1 and entry.text[:1].islower()


def _join_wrapped(entry: Entry, loose: list[_TextLine], *, strict: bool) -> list[_TextLine]:
    """Add to an entry the lines that continue it, and return the rest.

    `strict` is for where a line that starts with a capital is likelier to be something new.
    """
    for at, line in enumerate(loose):
        title = is_heading(line.text) or (strict and not is_continuation(line.text))
        if entry.text and (line.apart or title):
            return loose[at:]
        entry.add_text(line.text)
    return []


def _report_skipped(loose: list[_TextLine], result: TablesResult, *, blocks: bool) -> None:
    for line in loose:
        if blocks:
            result.block(line.location, f"{quoted(line.text)} has no number, and the others do.")
        elif not is_heading(line.text):
            result.warn(line.location, f"{quoted(line.text)} has no number, and is left out.")


def _unnumbered_drafts(lines: list[_TextLine], titles: bool) -> Iterator[TableDraft]:
    bulleted = sum(bool(_BULLET.match(line.text)) for line in lines) * 2 >= len(lines) > 1
    draft, above = TableDraft(), list[str]()
    for at, line in enumerate(lines):
        bullet = _BULLET.match(line.text)
        wrapped = bulleted and not bullet and not line.apart and is_continuation(line.text)
        if wrapped and draft.entries:
            draft.entries[-1].add_text(line.text)
        elif titles and not bullet and (bulleted or _is_title(lines, at)):
            above.append(line.text)
        else:
            if above:
                yield draft
                draft, above = draft_from_titles(above), []
            text = line.text[bullet.end() :] if bullet else line.text
            weighted = _WEIGHTED.fullmatch(text)
            weight, text = (int(weighted[1]), weighted[2]) if weighted else (None, text)
            draft.entries.append(Entry(line.location, "", weight=weight).add_text(text))
    yield draft


def _is_title(lines: list[_TextLine], at: int) -> bool:
    """Over six lines "d6 Weather" is a title, where "d6 wolves" among others is a result."""
    line, below = lines[at], lines[at + 1 : at + 102]
    if not below or not (at == 0 or line.apart or line.text[0] == "#"):
        return False
    if at == 0 and line.text.lower() in ("result", "results", "text", "entry"):
        return True
    if is_heading(line.text) and not line.text.startswith("["):
        return True
    if at == 0 and below[0].apart and len(below) > 1 and not below[1].apart:
        return True
    run = next((n for n, other in enumerate(below) if n and other.apart), len(below))
    die = find_dice(line.text)
    fits = {"d66": 36, "2d6": 11, "3d6": 16}.get(die) == run or die == f"d{run}"
    return fits or (bool(die) and not _without_die(line.text))


def as_editor_text(table: RandomTable) -> str:
    """The table as the editor shows it, which reads back to the same rows."""
    texts = [escape_cell(row.text) for row in table.rows]
    if not table.weighted:
        ends = ((row.low, row.high) for row in table.rows)
        spans = (str(a) if a == b else f"{a}-{b}" if a >= 0 else f"{a} to {b}" for a, b in ends)
        return "\n".join(f"{span}: {text}" for span, text in zip(spans, texts, strict=True))
    if all(r.weight == 1 and (r.text[0].isalpha() or DIE.match(r.text)) for r in table.rows):
        return "\n".join(texts)
    return "\n".join(f"{row.weight}x {text}" for row, text in zip(table.rows, texts, strict=True))
