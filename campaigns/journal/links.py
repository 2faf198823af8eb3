"""Parsing and rewriting the wiki links in a text: `[[Name]]` and `[[Name|alias]]`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from campaigns.engine.registries import LINK_KINDS
from campaigns.models.search_terms import fold
from rules.cache import cached

# By the key of each link: the ids of its targets so far. A reader follows the first they know.
LinkBindings = Mapping[str, Sequence[str]]

_CODE = r"^```.*?^```|`[^`\n]+`"
_LINK = r"(?<!\\)\[\[([^\[\]|\n]{1,120}?)(?:\\?\|([^\[\]\n]{1,200}))?\]\]"
_CODE_OR_LINK = re.compile(f"{_CODE}|{_LINK}", re.MULTILINE | re.DOTALL)
_ONE_LINK = re.compile(_LINK)


@cached(megabytes=4)
def linkable(name: str) -> str:
    """A name without the characters that would end its link."""
    return " ".join(re.sub(r"[\[\]|]", " ", name).split())


@cached(megabytes=4)
def name_key(name: str) -> str:
    return fold(linkable(name))


@dataclass(frozen=True)
class Link:
    name: str
    alias: str = ""

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def label(self) -> str:
        """`card: Ash` tells one Ash from another, and is read as just the name."""
        prefix, _, rest = self.name.partition(": ")
        prefixed = rest and any(kind.model and kind.sort == prefix for kind in LINK_KINDS)
        return self.alias or (rest if prefixed else self.name)

    def __str__(self) -> str:
        return f"[[{self.name}|{self.alias}]]" if self.alias else f"[[{self.name}]]"


def links_in(text: str) -> Iterator[Link]:
    found = _CODE_OR_LINK.finditer(text) if "[[" in text else ()
    return (link for match in found if (link := _link(match)))


def link_at(text: str, at: int) -> tuple[Link, int] | None:
    """The link that begins there, with where it ends."""
    match = _ONE_LINK.match(text, at)
    return (link, match.end()) if match and (link := _link(match)) else None


@cached(megabytes=32)
def distinct_links(text: str) -> tuple[Link, ...]:
    typed = dict.fromkeys(_CODE_OR_LINK.findall(text) if "[[" in text else ())
    links = (Link(name.strip(), alias.strip()) for name, alias in typed if name.strip())
    return tuple(dict.fromkeys(links))


def visible_text(text: str) -> str:
    """With each link reduced to its label, which anyone can read."""
    return rewrite_links(text, lambda link: f"[[{link.label}]]")


def start_of(text: str, length: int) -> str:
    """About so many characters, and never half a link, which would show its hidden name."""
    matches = _CODE_OR_LINK.finditer(text) if "[[" in text[: length + 1] else ()
    cut_link = next((match for match in matches if match.end() > length), None)
    return text[: cut_link.end() if cut_link and cut_link.start() < length else length]


def rewrite_links(text: str, rewrite: Callable[[Link], object]) -> str:
    def rewritten(match: re.Match[str]) -> str:
        link = _link(match)
        return str(rewrite(link)) if link else match[0]

    return _CODE_OR_LINK.sub(rewritten, text) if "[[" in text else text


def _link(match: re.Match[str]) -> Link | None:
    name = (match[1] or "").strip()
    return Link(name, (match[2] or "").strip()) if name else None
