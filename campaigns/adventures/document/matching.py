"""Telling which parts and boxes of a rewritten adventure are those that it had before."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from campaigns.adventures.document.outline import Part
from sheets.ids import new_id

# From the surest sign to the weakest. Each is given a part and the text under its heading.
_SIGNS: tuple[Callable[[Part, str], Hashable], ...] = (
    lambda part, body: (part.heading, body),
    lambda part, body: (part.name, body),
    lambda part, body: part.heading,
    lambda part, body: part.name.casefold(),
    lambda part, body: body,
    lambda part, body: part.key,
)


def with_old_ids(old: Sequence[Part], old_text: str, new: Sequence[Part], text: str) -> list[Part]:
    """A part keeps its id if it is moved, renumbered, renamed or rewritten. A new one has none."""
    parts = list(new)
    free = {part.id: part for part in old if part.id != parts[0].id}
    for sign in _SIGNS:
        alike = defaultdict[Hashable, deque[str]](deque)
        for part in free.values():
            alike[sign(part, _body(part, old_text))].append(part.id)
        for at, part in enumerate(parts):
            if not part.id and (mark := sign(part, _body(part, text))) and alike[mark]:
                parts[at] = replace(part, id=free.pop(alike[mark].popleft()).id)
    before = {part.id: part for part in old}
    return [_with_old_table_ids(before[p.id], p) if p.id and p.tables else p for p in parts]


def _with_old_table_ids(old: Part, new: Part) -> Part:
    """A tracker holds its table by the id."""
    ids = {to: old.table_ids[at] for at, to in renumbered(old.tables, new.tables).items()}
    return replace(new, table_ids=tuple(ids.get(at) or new_id() for at in range(len(new.tables))))


def _body(part: Part, text: str) -> str:
    return text[part.start : part.end].partition("\n")[2].strip()


def renumbered(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Each box's or table's new number by its old one, given their words. A reworded one stays."""
    numbers: dict[int, int] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if end - start == new_end - new_start:
            numbers |= dict(zip(range(start, end), range(new_start, new_end), strict=True))
    moved = {at: new.index(words) for at, words in enumerate(old) if new.count(words) == 1}
    return {at: to for at, to in numbers.items() if to not in moved.values()} | moved
