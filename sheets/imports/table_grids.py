"""Random tables laid out in columns: CSV, workbooks and Markdown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from rules.random_tables.table import MAX_SIDES
from sheets.imports.cells import is_heading, public_text, secret_text
from sheets.imports.columns import KEEP, SECRET, SKIP, ColumnRole, ColumnRoles, Section, is_numeric
from sheets.imports.common_columns import SECRET_ROLE
from sheets.imports.numbers import read_amount
from sheets.imports.ranges import Range, find_dice, read_range
from sheets.imports.result import GridRow, quoted
from sheets.imports.table_drafts import Entry, TableDraft, TablesResult
from sheets.imports.table_lines import draft_from_titles, is_continuation

_RESULTS = ("result", "results", "text", "entry", "outcome", "description", "name", "ergebnis")
_SUBJECTS = ("encounter", "event", "effect", "item", "treasure", "reward", "loot")
_WEIGHTS = ("weight", "chance", "odds", "frequency", "probability", "%")
ROLES = ColumnRoles(
    (
        ColumnRole(
            "range",
            "Numbers",
            ("roll", "range", "die", "die roll", "dice roll", "#", "no", "number", "wurf"),
            r"^(?:roll|die|dice)? ?\(?[0-9]?[dw] ?(?:[0-9]+|%)(?:[-+][0-9]+)?\)?(?: roll)?$",
            repeats=True,
            starts_section=True,
        ),
        ColumnRole("low", "Lowest number", ("from", "low", "min", "minimum", "start", "von")),
        ColumnRole("high", "Highest number", ("to", "high", "max", "maximum", "end", "bis")),
        ColumnRole("weight", "Weight", _WEIGHTS),
        ColumnRole("text", "Result", (*_RESULTS, *_SUBJECTS)),
        ColumnRole("table", "Table’s name", ("table", "table name")),
        ColumnRole("dice", "Table’s dice", ("table dice", "formula")),
        ColumnRole("notes", "Table’s notes", ("table notes",)),
        SECRET_ROLE,
    )
)


@dataclass(frozen=True)
class _Cell:
    heading: str
    role: str
    text: str


def drafts_from_section(
    section: Section, chosen: Mapping[str, str], result: TablesResult
) -> Iterator[TableDraft]:
    roles = section.map_columns(_guess_roles(section), ROLES, chosen, result)
    if not {"text", KEEP} & set(roles):
        start = (section.header or section.rows[0]).location
        result.block(start, "No column holds the results. Choose the one that does.")
        return
    if section.header is None and "range" not in roles[:1] and any(section.values(0)):
        for role, words in (("weight", "weights"), ("range", "the totals rolled")):
            if role in roles:
                message = f"There is no header, so the numbers are taken for {words}."
                result.warn(section.full_rows[0].location, message)
    # Books set a long table in two halves side by side, and short tables beside one another.
    starts = [at for at, role in enumerate(roles) if role == "range"][1:]
    last: TableDraft | None = None
    for left, right in pairwise([0, *starts, len(roles)]):
        for draft in _drafts(section, roles, range(left, right), result):
            if left and last and draft.entries[0].low > last.entries[-1].high:
                last.entries += draft.entries
                continue
            if last:
                yield last
            last = draft
    if last:
        yield last


def _guess_roles(section: Section) -> list[str]:
    roles = section.guess_roles(ROLES)
    if not {"text", KEEP} & set(roles):
        # In a table of curses, the column "Curse" holds the results.
        hidden = section.full_rows[0].hidden
        roles = [KEEP if r == SECRET and at not in hidden else r for at, r in enumerate(roles)]
    columns = [section.values(at) for at in range(len(roles))]
    numeric = [sum(bool(read_range(text)) for text in c) * 2 > len(c) for c in columns]
    for at, values in enumerate(columns):
        if not values:
            roles[at] = roles[at] if section.headings[at] else KEEP
        elif roles[at] == "range" and (not numeric[at] or _follows_numbers(roles, at)):
            roles[at] = KEEP
        elif roles[at] == KEEP and numeric[at] and not {"range", "low"} & set(roles):
            lows = [found.spans[0][0] for text in values if (found := read_range(text))]
            repeats = all(map(str.isdigit, values)) and len(set(lows)) < len(lows) > lows.count(1)
            ascends = lows[:3] == sorted(set(lows[:3]))
            if "weight" not in roles or at == 0:
                roles[at] = "weight" if repeats and not ascends else "range"
    if not section.header and roles[:2] == ["range", KEEP] and len(roles) > 2 and numeric[1]:
        roles[:2] = ["low", "high"]
    if not section.header and roles[:1] == ["range"] and all(numeric[2::2]) and len(roles) % 2 == 0:
        roles[::2] = ["range"] * (len(roles) // 2)
    numbered_twice = roles[:1] == ["range"] and section.header and "range" in roles[1:]
    if (numbered_twice or (roles[:1] == [KEEP] and numeric[0])) and not section.headings[0]:
        roles[0] = SKIP
    textual = [at for at, role in enumerate(roles) if role == KEEP and columns[at]]
    halves = [0, *[at for at, role in enumerate(roles) if role == "range"][1:], len(roles)]
    for left, right in pairwise(halves):
        if "text" not in roles[left:right]:
            for at in [at for at in textual if left <= at < right][:1]:
                roles[at] = "text"
    return roles


def _follows_numbers(roles: list[str], at: int) -> bool:
    """A "Number" beside a result says how many appear, unless results follow it in turn."""
    return "range" in roles[:at] and (at == len(roles) - 1 or roles[at - 1] == "range")


def _drafts(
    section: Section, roles: list[str], columns: range, result: TablesResult
) -> Iterator[TableDraft]:
    numbered = any(roles[at] in ("range", "low", "high") for at in columns)
    draft = _draft_from_header(section, roles, columns)
    titles: list[GridRow] = []
    apart = False
    for row in section.rows:
        cells = [
            _Cell(section.headings[at], roles[at], text)
            for at in columns
            if roles[at] != SKIP and (text := public_text(row.cell(at)))
        ]
        if not cells:
            apart = True
            continue
        by_role = {cell.role: cell.text for cell in reversed(cells)}
        entry = Entry(
            row.location, _result_text(cells), _range(by_role), _weight(by_role, row, result)
        )
        marked = filter(None, (secret_text(row.cell(at)) for at in columns if roles[at] != SKIP))
        entry.secret = " ".join([*(cell.text for cell in cells if cell.role == SECRET), *marked])
        if len(cells) == 1 and not entry.range and (numbered or is_heading(row.filled[0])):
            wraps = cells[0].role == "text" or (is_continuation(cells[0].text) and not entry.secret)
            if wraps and draft.entries and not apart and not is_heading(row.filled[0]):
                draft.entries[-1].text += f" {cells[0].text}"
                draft.entries[-1].secret += entry.secret
            else:
                titles.append(row)
            continue
        if "table" in by_role:
            if by_role["table"] != draft.name:
                yield from [draft] if draft.entries else []
                draft = TableDraft(by_role["table"])
        elif (titles and not draft.entries) or draft.ends_before(entry, apart=apart or any(titles)):
            yield from [draft] if draft.entries else []
            named = draft_from_titles([title.filled[0] for title in titles])
            own = named.name if draft.entries or not draft.name else ""
            name = own or ("" if draft.entries else draft.name)
            draft, titles = TableDraft(name, named.dice or draft.dice * (not draft.entries)), []
        draft.dice = by_role.get("dice", draft.dice)
        draft.notes = by_role.get("notes", draft.notes)
        _report_skipped(titles, result)
        titles, apart = [], False
        if not entry.range and (cell := by_role.get("range") or by_role.get("low")):
            result.block(row.location, f"{quoted(cell)} is not a number or a range of numbers.")
        else:
            draft.entries.append(entry)
    _report_skipped(titles, result)
    if draft.entries:
        yield draft


def _draft_from_header(section: Section, roles: list[str], columns: range) -> TableDraft:
    above = [row.cell(columns[0]) or row.filled[0] for row in section.above if len(row.filled) < 3]
    draft = draft_from_titles([title for title in above if not title.startswith("sep=")])
    for at in columns:
        heading = section.headings[at]
        if roles[at] == "range":
            draft.dice = find_dice(heading) or draft.dice
        elif roles[at] == "text" and heading.lower() not in _RESULTS:
            draft.name = draft.name or heading
    return draft


def _report_skipped(titles: list[GridRow], result: TablesResult) -> None:
    for row in titles:
        if not is_heading(row.filled[0]):
            result.warn(row.location, f"{quoted(row.filled[0])} has no number, and is left out.")


def _result_text(cells: list[_Cell]) -> str:
    main = [cell.text for cell in cells if cell.role == "text"]
    text = ", ".join(main + [c.text for c in cells if c.role == KEEP and not c.heading])
    more = "; ".join(f"{c.heading}: {c.text}" for c in cells if c.role == KEEP and c.heading)
    return f"{text} ({more})" if text and more else text or more


def _range(cells: Mapping[str, str]) -> Range | None:
    if "range" in cells:
        return read_range(cells["range"])
    ends = [cells[end] for end in ("low", "high") if end in cells]
    return read_range(" to ".join(ends))


def _weight(cells: Mapping[str, str], row: GridRow, result: TablesResult) -> int | None:
    if "weight" not in cells or {"range", "low", "high"} & cells.keys():
        return None
    amount = read_amount(cells["weight"], whole=True) if is_numeric(cells["weight"]) else None
    if amount is None or amount.value.denominator > 1 or not 0 <= amount.value <= MAX_SIDES:
        result.block(row.location, f"{quoted(cells['weight'])} is not a whole number for a weight.")
        return None
    return int(amount.value)
