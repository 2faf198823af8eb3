"""Gear as a design reads it: “Pike (d10, bulky)” has a die and a tag, and takes two slots."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import ceil

from rules.builder.design import Design
from rules.builder.fields import lines_of
from rules.builder.parts import ItemTag
from rules.cache import cached
from rules.gear.lines import pieces, read_line
from rules.gear.rows import Gear, key_of
from rules.toolkit.handles import handle

_MAX_READ = 300
_DIE = r"(?:[1-9][0-9]?)?d[1-9][0-9]{0,2}(?: ?[-+] ?[0-9]{1,2}(?![0-9d]))?"
_DICE = re.compile(rf"({_DIE}(?: ?\+ ?{_DIE}){{0,3}})(?: (?:[a-z]+ )?damage)?")
_NAME_AND_DICE = re.compile(rf"(.*\S) +({_DICE.pattern})", re.IGNORECASE)
_ARMOR = re.compile(r"\+?([0-9]{1,2}) armou?r|armou?r:? \+?([0-9]{1,2})")
_USES = re.compile(r"(?:([1-9][0-9]{0,5}) )?uses?")
_IN_EACH = re.compile(r"([1-9][0-9]{0,6}) in each")


@dataclass(frozen=True)
class Item:
    name: str
    # With two, as in "d6+d6", the higher counts.
    dice: tuple[str, ...] = ()
    armor: int | None = None
    # How many uses one has. With 0, the row's count is of uses, and not of items.
    uses: int | None = None
    # Where the row's count is of uses, how many make one item.
    in_each: int = 0
    tags: tuple[str, ...] = ()
    count: int = 1
    slots: int = 1
    blast: bool = False

    @property
    def best_die(self) -> float:
        """The highest mean, by which weapons are ranked."""
        found = (re.findall(r"[-+]?[0-9]+", f"1{d}" if d[0] == "d" else d) for d in self.dice)
        means = (int(n) * (int(sides) + 1) / 2 + sum(map(int, plus)) for n, sides, *plus in found)
        return max(means, default=0) + len(self.dice) / 10


@cached(megabytes=2)
def read_item(text: str, note: str = "") -> Item:
    """What its own words say, in brackets or after commas."""
    name, *words = (word.strip() for word in re.split(r"[(),;\[\]]", f"{text},{note}"))
    if found := _NAME_AND_DICE.fullmatch(name):
        name, words = found[1], [found[2], *words]
    item = Item((name or text)[:80])
    for word in filter(None, map(str.casefold, words)):
        if dice := _DICE.fullmatch(word):
            item = replace(item, dice=tuple(d.replace(" ", "") for d in re.findall(_DIE, dice[1])))
        elif armor := _ARMOR.fullmatch(word):
            item = replace(item, armor=int(armor[1] or armor[2]))
        elif uses := _USES.fullmatch(word):
            item = replace(item, uses=int(uses[1] or 0))
        elif in_each := _IN_EACH.fullmatch(word):
            item = replace(item, in_each=int(in_each[1]))
        else:
            item = replace(item, tags=(*item.tags, handle(word)))
    return item


@cached(megabytes=2)
def _listed(items: str) -> Mapping[tuple[str, ...], str]:
    return {key_of(read_item(line[:_MAX_READ]).name): line for line in lines_of(items)}


def gear_called(design: Design, text: str) -> list[Gear]:
    """A bare name gets the numbers that the design lists for it."""
    rows = read_line(_listed(design.items).get(key_of(text), text), as_one=True)
    return [_with_its_size(design, row) for row in rows]


def typed_gear(design: Design, line: str) -> list[Gear]:
    """A bare name stays as it was typed, and has the uses that the design lists for it."""
    bare = set(map(key_of, pieces(line)))

    def whole(row: Gear) -> Gear:
        listed = _listed(design.items).get(key_of(row.name))
        if listed and row == Gear(row.name) and key_of(row.name) in bare:
            uses = read_item(listed[:_MAX_READ]).uses
            return replace(row, count=uses, note="uses") if uses else row
        return _with_its_size(design, row)

    return [whole(row) for row in read_line(line)]


def _with_its_size(design: Design, row: Gear) -> Gear:
    """An unlisted item holds the uses that it came with, so that more of them take more slots."""
    if not design.slots or row.note != "uses":
        return row
    listed = _listed(design.items).get(key_of(read_item(row.name[:_MAX_READ]).name), "")
    if read_item(listed[:_MAX_READ]).uses:
        return row
    return replace(row, note=f"uses, {row.count} in each")


def items_in(design: Design, gear: tuple[Gear, ...], cards: tuple[str, ...]) -> Iterator[Item]:
    # An id is made from a tag's first name, which items may still bear.
    tags = {tag.id: tag for tag in design.item_tags} | {handle(t.name): t for t in design.item_tags}
    for row in (*gear, *map(Gear, cards)):
        own = read_item(row.name[:_MAX_READ], row.note[:_MAX_READ])
        line = _listed(design.items).get(key_of(own.name))
        yield _completed(own, read_item(line[:_MAX_READ]) if line else own, row.count, tags)


def _completed(own: Item, usual: Item, count: int, tags: Mapping[str, ItemTag]) -> Item:
    names = tuple(dict.fromkeys((*own.tags, *usual.tags)))
    known = [tags[name] for name in names if name in tags]
    size = next((tag.slots for tag in known if tag.slots is not None), 1)
    if own.uses is not None or usual.uses is not None:
        count = count if own.uses else ceil(count / (usual.uses or own.in_each or count))
    is_idle = any(tag.idle for tag in known)
    return replace(
        own,
        dice=() if is_idle else own.dice or usual.dice,
        armor=0 if is_idle else usual.armor if own.armor is None else own.armor,
        tags=tuple(handle(tag.name) for tag in known if tag.idle == is_idle),
        count=count,
        slots=size * count,
        blast=any(tag.blast for tag in known),
    )
