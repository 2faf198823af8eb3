"""A campaign as a folder of Markdown, which Obsidian opens with every link working."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from typing import IO
from zipfile import ZipFile

from django.utils import timezone

from campaigns.archives import zips
from campaigns.archives.file_names import FileNames, file_name
from campaigns.archives.selectors import chronicle
from campaigns.cards.selectors.cards import visible_cards
from campaigns.engine.registries import LinkTarget
from campaigns.engine.selectors.log import EntryView
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.link_targets import link_targets
from campaigns.journal.selectors.pages import (
    PageFacts,
    TiedGoal,
    all_pages,
    party_goals,
    private_notes,
)
from campaigns.play.selectors import characters
from sheets.cards import CardView

FOLDERS = {
    "character": "Characters",
    "foe": "Foes",
    "person": "People",
    "place": "Places",
    "faction": "Factions",
    "quest": "Quests",
    "lore": "Lore",
    "private note": "Private notes",
}
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~=$%^&]|^[-+]", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)([.)] )", re.MULTILINE)
_LINK = re.compile(r"\[\[[^\[\]\n]*\]\]")


def write_markdown(viewer: Viewer, file: IO[bytes]) -> str:
    with ZipFile(file, "w") as packed:
        _MarkdownExport(viewer, packed).write()
    return f"{viewer.campaign_name} (Markdown)"


class _MarkdownExport:
    def __init__(self, viewer: Viewer, packed: ZipFile) -> None:
        self._sight, self._packed = viewer, packed
        self._name = viewer.campaign_name
        self._names = FileNames()
        self._cards = visible_cards(viewer)
        # A ritual known only by its clues is not among the names.
        untitled = {
            one.id: LinkTarget(one.id, "card", one.kind, one.name, "") for one in self._cards
        }
        self._things = {**link_targets(viewer).by_id}
        self._things |= {key: one for key, one in untitled.items() if key not in self._things}
        self._files = {key: self._names.claim(thing.name) for key, thing in self._things.items()}
        self._contents: defaultdict[str, list[str]] = defaultdict(list)

    def write(self) -> None:
        viewer = self._sight
        cards, pages = self._cards, all_pages(viewer)
        self._sessions()
        goals = party_goals(viewer).values()
        for one in characters.all_facts(viewer):
            self._thing(one.id, {"status": one.status}, self._character(one, cards, goals))
        texts = chronicle.texts(viewer, self._link)
        for page in (*pages, *private_notes(viewer)):
            facts = {"readers": page.readers, "progress": page.progress}
            self._thing(page.id, facts, self._page(page, *texts[page.id]))
        for card in cards:
            self._thing(card.id, {"gold": card.gold, "weight": card.weight}, self._card(card))
        for key, data in chronicle.pictures(viewer, cards, pages):
            zips.write(self._packed, f"{file_name(self._name)}/Pictures/{key}.webp", [data])
        lists = ((f"## {folder}", _listed(links)) for folder, links in self._contents.items())
        about = f"A game of *{_text(viewer.game.name)}*"
        self._note("", self._names.claim(self._name), self._name, {}, [about, *chain(*lists)])

    def _link(self, words: str, thing: LinkTarget | None) -> str:
        return _link(self._files[thing.id], words) if thing else _text(words)

    def _to(self, key: str) -> str:
        return self._link(self._things[key].name, self._things[key])

    def _thing(self, key: str, facts: Mapping[str, object], parts: Iterable[str]) -> None:
        thing = self._things[key]
        folder = FOLDERS.get(thing.kind, "Cards")
        self._note(folder, self._files[key], thing.name, {"kind": thing.kind, **facts}, parts)

    def _note(
        self, folder: str, file: str, name: str, facts: Mapping[str, object], parts: Iterable[str]
    ) -> None:
        facts = {"aliases": [name], **{key: one for key, one in facts.items() if one is not None}}
        # JSON is YAML, and quotes whatever needs it.
        front = "\n".join(f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in facts.items())
        blocks = chain([f"---\n{front}\n---", f"# {_text(name)}"], filter(None, parts))
        path = "/".join(filter(None, (file_name(self._name), folder, f"{file}.md")))
        zips.write(self._packed, path, (f"{block}\n\n".encode() for block in blocks))
        self._contents[folder].append(_link(file, name))

    def _sessions(self) -> None:
        """A note for each evening's recap, and one for each stretch of the log."""
        evenings = {one.id: one for one in chronicle.evenings(self._sight, self._link)}
        logs, last = defaultdict(list), 0
        for key, run in groupby(chronicle.whole_log(self._sight), key=lambda pair: pair[0]):
            if evening := evenings.get(key or ""):
                last, name = evening.number, f"Log of session {evening.number}"
            else:
                name = f"Log after session {last}" if last else "Log before the first session"
            file = self._names.claim(name)
            self._note("Log", file, name, {}, (_entry(entry) for _, entry in run))
            logs[key].append(_link(file, name))
        self._contents = defaultdict(list, {"Sessions": []} if evenings else {}, **self._contents)
        for one in evenings.values():
            name = " – ".join(filter(None, (f"Session {one.number}", one.title)))
            facts = {"date": str(timezone.localdate(one.started_at)), "present": one.present}
            draft = "*Not yet published.*" if one.recap and not one.published else ""
            parts = (draft, _in_tables(one.recap), _listed(logs[one.id]))
            self._note("Sessions", self._names.claim(name), name, facts, parts)

    def _character(
        self, one: characters.CharacterFacts, cards: Iterable[CardView], goals: Iterable[TiedGoal]
    ) -> Iterator[str]:
        called = {key: creature.name for key, creature in self._sight.table.creatures.items()}
        facts = ((k.replace("_", " ").capitalize(), _said(v, called)) for k, v in one.sheet.items())
        yield _listed(f"**{_text(label)}:** {_text(said)}" for label, said in facts if said)
        held = (self._to(card.id) for card in cards if card.holder == one.id)
        yield from _section("Cards", _listed(held))
        yield from _section("Gear", _text(one.gear))
        yield from _section("Goals", _listed(_goal(g) for g in goals if g.character == one.id))
        yield from _section("Notes", _text(chronicle.character_notes(self._sight, one.id)))

    def _page(self, page: PageFacts, text: str, secret: str) -> Iterator[str]:
        def pictures(*, secret: bool) -> str:
            shown = (one for one in page.pictures if one.secret == secret)
            return "\n\n".join(f"![[{one.id}.webp]]\n{_text(one.caption)}" for one in shown)

        yield from (_in_tables(text), pictures(secret=False))
        goals = (f"{_goal(goal)} ({self._to(goal.character)})" for goal in page.goals)
        yield from _section("Goals", _listed(goals))
        kept = "\n\n".join(filter(None, (_in_tables(secret), pictures(secret=True))))
        yield from _section("For the referee", kept)

    def _card(self, card: CardView) -> Iterator[str]:
        yield f"![[{card.id}.webp]]" if card.picture else ""
        yield _text(card.text)
        yield _listed(
            f"**{_text(one.name)}**{' (false)' * one.false}: {_text(f'{one.text} {one.numbers}')}"
            for one in card.properties
        )
        facts = {
            "True name": card.true_name,
            "Charges": f"{card.charges} of {card.most_charges}" if card.most_charges else "",
            "Cure": card.cure,
            "Medium": card.medium,
            "Needs": ", ".join(need.text for need in card.needs),
            "Checks": ", ".join(card.checks),
        }
        yield _listed(f"**{label}:** {_text(said)}" for label, said in facts.items() if said)
        yield f"Held by {self._to(card.holder)}." if card.holder in self._files else ""
        yield from _section("For the referee", _text("\n\n".join((card.secret or "", *card.clues))))


def _text(words: str) -> str:
    """Plain text, so that Markdown finds no markup in it."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words.strip()))


def _link(file: str, words: str) -> str:
    # Nothing can be escaped inside a link, so what would end it or be a tag gets its wide twin.
    words = " ".join(re.sub(r"[\[\]|<>\\]", lambda m: chr(ord(m[0]) + 0xFEE0), words).split())
    return f"[[{file}]]" if words == file else f"[[{file}|{words}]]"


def _in_tables(markdown: str) -> str:
    """In a table's row, the bar of a link would begin the next cell."""

    def escaped(row: re.Match[str]) -> str:
        return _LINK.sub(lambda link: link[0].replace("|", "\\|"), row[0])

    return re.sub(r"^ *\|.*$", escaped, markdown, flags=re.MULTILINE)


def _listed(items: Iterable[str]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


def _section(title: str, text: str) -> tuple[str, ...]:
    return (f"## {title}", text) if text else ()


def _goal(goal: TiedGoal) -> str:
    return f"[{'x' if goal.met else ' '}] {_text(goal.text)}"


def _entry(entry: EntryView) -> str:
    told = " ".join(_text(" ".join(beat.text.split())) for beat in entry.beats)
    aside = ", ".join(filter(None, (entry.by, entry.audience_label)))
    return f"{f'~~{told}~~' if entry.undone else told} *({_text(aside)})*"


def _said(value: object, called: Mapping[str, str]) -> str:
    """A fact of any game's sheet in words, with creatures by name instead of by id."""
    if isinstance(value, Mapping):
        parts = {key: _said(one, called) for key, one in value.items() if key != "id"}
        name = parts.pop("name", "")
        rest = ", ".join(f"{key.replace('_', ' ')} {said}" for key, said in parts.items() if said)
        return f"{name} ({rest})" if name and rest else name or rest
    if isinstance(value, list | tuple):
        return ", ".join(filter(None, (_said(one, called) for one in value)))
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return called.get(str(value), str(value))
