"""A page as a tree, changed by a stream's messages as the page's own script would change it."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

_EMPTY = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
# Each load has its own of these.
_OF_ONE_REQUEST = {"csrfmiddlewaretoken", "key", "_back"}


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    @property
    def id(self):
        return self.attributes.get("id")

    def elements(self):
        return [child for child in self.children if isinstance(child, Element)]

    def find(self, wanted):
        waiting = [self]
        for one in waiting:
            if one.attributes.get("id") == wanted:
                return one
            waiting += [child for child in one.children if type(child) is Element]
        return None

    def text(self):
        return " ".join(one if isinstance(one, str) else one.text() for one in self.children)

    def become(self, other):
        vars(self).update(vars(other))


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        # The script reads `data-about` only as an entry arrives.
        element = Element(tag, {name: value for name, value in attrs if name != "data-about"})
        if element.attributes.get("type") == "hidden" and dict(attrs)["name"] in _OF_ONE_REQUEST:
            return
        self.open[-1].children.append(element)
        if tag not in _EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _EMPTY:
            assert self.open.pop().tag == tag

    def handle_data(self, data):
        if data.strip():
            self.open[-1].children.append(" ".join(data.split()))


def parse(html):
    parser = _Parser()
    parser.feed(html)
    return parser.open[0].elements()[0]


class Document:
    def __init__(self, html):
        self._root = parse(html)
        self.find = self._root.find

    def entries(self):
        log = self.find("entries")
        return [one for one in log.elements() if one.id != "earlier"] if log else []

    @property
    def shown(self):
        return self.find("taps").attributes["data-shown"]

    def take(self, message):
        self.find("taps").attributes["data-shown"] = message.get("shown", self.shown)
        for panel in map(parse, message.get("panels", ())):
            if shown := self.find(panel.id):
                self._put_back_kept(panel)
                shown.become(panel)
        if (log := self.find("entries")) is None:
            return
        if message.get("afresh"):
            log.children.clear()
        for entry in map(parse, message.get("entries", ())):
            if not log.find(entry.id):
                log.children.insert(0, entry)
        for entry in map(parse, message.get("amended", ())):
            if shown := log.find(entry.id):
                shown.become(entry)

    def _put_back_kept(self, pushed):
        children = []
        for child in pushed.children:
            if isinstance(child, Element) and "data-kept" in child.attributes:
                kept = [self.find(key) for key in child.attributes["data-kept"].split()]
                assert all(kept), f"The page lacks one of {child.attributes['data-kept']}"
                children += kept
            else:
                children.append(child)
                if isinstance(child, Element):
                    self._put_back_kept(child)
        pushed.children = children

    def outline(self, entries=None, only=None):
        """A line for each tag and text, or for those in the elements with `only` these ids.

        A live log outgrows a page, so it can be cut short.
        """

        def lines(node):
            if isinstance(node, str):
                yield node
            # The script copies one out of the log, and the other from a sheet's name.
            elif node.id != "last" and node.tag != "title":
                yield f"<{node.tag} {sorted(node.attributes.items())}>"
                for child in self.entries()[:entries] if node.id == "entries" else node.children:
                    yield from lines(child)
                yield f"</{node.tag}>"

        parts = filter(None, map(self.find, only)) if only else [self._root]
        return [line for part in parts for line in lines(part)]
