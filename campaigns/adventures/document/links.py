"""The links of an adventure, among them a fight's foes, a call for a check, and loot."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from campaigns.engine.registries import LINK_KINDS
from campaigns.journal.links import Link, distinct_links, rewrite_links
from rules.cache import cached
from rules.random_tables.results import DICE
from rules.words import NUMBER_WORDS

# Sorts of link that act, and lead to nothing.
_ACTS = ("check", "loot")
_PREFIXED = re.compile(r"(\w+) *: *(.+)")
_COUNT = rf"{DICE}|\d{{1,9}}|{'|'.join(NUMBER_WORDS[1:])}|an?"
_GROUP = re.compile(
    rf"(?:(?P<count>{_COUNT})(?: ?[x×])? )?(?P<name>.+?)(?: [x×] ?(?P<after>\d{{1,9}}))?", re.I
)
_BETWEEN_GROUPS = re.compile(r" *(?:[,;] *(?:and )?| and | & )|(?<=[^\W\d]) \+ ")


@dataclass(frozen=True)
class Foes:
    name: str
    # A number or dice. It is empty where none was written.
    count: str = ""

    @property
    def link(self) -> Link:
        return Link(f"monster: {self.name}")

    def __str__(self) -> str:
        return f"{self.count} {self.name}".strip()


def sort_and_name(link: Link) -> tuple[str, str]:
    """The sort is empty unless the link begins with one, as `Card: Ash` and `check:Body` do."""
    found = _PREFIXED.fullmatch(link.name)
    sort = found[1].casefold() if found else ""
    if found and (sort in _ACTS or any(kind.sort == sort for kind in LINK_KINDS)):
        return sort, found[2]
    return "", link.name.removeprefix("#")


def label_of(link: Link) -> str:
    return link.alias or sort_and_name(link)[1]


def foes_in(written: str) -> tuple[Foes, ...]:
    """Of "2d4 Goblins, an Ogre"."""
    groups = []
    for found in filter(None, map(_GROUP.fullmatch, _BETWEEN_GROUPS.split(written.strip()))):
        count = (found["count"] or found["after"] or "").casefold()
        if count in NUMBER_WORDS or count in ("a", "an"):
            count = str(NUMBER_WORDS.index(count) if count in NUMBER_WORDS else 1)
        groups.append(Foes(found["name"].strip(), count))
    return tuple(groups)


@cached(megabytes=16)
def links_of(text: str) -> tuple[Link, ...]:
    """With one for each of a fight's foes, and none for a check or for loot."""
    found = []
    for link in distinct_links(text):
        sort, name = sort_and_name(link)
        found += [Link(link.name)] * (sort not in _ACTS)
        found += (foes.link for foes in foes_in(name)) if sort == "fight" else ()
    return tuple(dict.fromkeys(found))


def with_names(text: str, new_name: Callable[[Link], str | None]) -> str:
    """Boxed text goes on reading as it did, since a new name may be a secret."""

    def renamed(link: Link, *, boxed: bool) -> Link:
        sort, name = sort_and_name(link)
        alias = label_of(link) if boxed else link.alias
        if handle := new_name(link):
            return Link(handle, alias)
        names = [(foes, new_name(foes.link)) for foes in foes_in(name)] if sort == "fight" else []
        if not any(handle for _, handle in names):
            return link
        groups = (Foes(label_of(Link(new)), old.count) if new else old for old, new in names)
        return Link(f"fight: {', '.join(map(str, groups))}", alias)

    def rewritten(line: str) -> str:
        boxed, links = line.lstrip(" \t-*+").startswith(">"), distinct_links(line)
        changed = {link: new for link in links if (new := renamed(link, boxed=boxed)) != link}
        if not changed:
            return line
        # In a table's row, a bare bar would end the cell.
        bar = "\\|" if line.lstrip().startswith("|") else "|"
        return rewrite_links(line, lambda link: str(changed.get(link, link)).replace("|", bar))

    return "\n".join(rewritten(line) if "[[" in line else line for line in text.split("\n"))
