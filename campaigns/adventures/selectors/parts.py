"""One part of an adventure as a referee reads it, with a button or a link at each mark."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.safestring import SafeString

from campaigns.adventures.document import marks
from campaigns.adventures.document.links import foes_in, label_of, sort_and_name
from campaigns.adventures.document.outline import Part
from campaigns.adventures.selectors.adventures import Listed, Progress, Writing
from campaigns.adventures.selectors.foes import fields_any_name
from campaigns.adventures.selectors.links import marks_of, target_of
from campaigns.adventures.selectors.showings import block_on_show
from campaigns.adventures.selectors.tables import table_id
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link, name_key
from campaigns.models import Audience
from rules.controls import Tap, primary, tap
from rules.random_tables.results import DICE

_GOLD = re.compile(rf"(?:(?P<sum>\d[\d,]*)|(?P<dice>{DICE})) ?(?:gold(?: pieces| coins)?|gp)", re.I)


class Use(Enum):
    RUN = auto()
    READ = auto()
    # It is not saved yet, so only its links act.
    DRAFT = auto()
    PRINT = auto()


@dataclass(frozen=True)
class Action:
    """`kind` picks its markup. With neither a tap nor an address, it is only words."""

    kind: str
    label: str
    tap: Tap | None = None
    url: str = ""
    # A box is ticked, or boxed text is on show.
    on: bool = False


@dataclass(frozen=True)
class PartView:
    id: str
    key: str
    name: str
    is_place: bool
    # "The party is here", "Visited" or nothing.
    standing: str
    controls: tuple[Tap, ...]
    pieces: tuple[SafeString | Action, ...]


def roll_in_secret(label: str, table: str) -> Tap:
    return tap(label, "roll_table", table=table, audience=Audience.SECRET.value)


@dataclass(frozen=True)
class Reader:
    viewer: Viewer
    adventure: Listed
    writing: Writing
    progress: Progress
    use: Use

    @property
    def _acts(self) -> bool:
        return self.use in (Use.RUN, Use.READ)

    def view(self, part: Part, *more: Tap) -> PartView:
        found = marks_of(self.viewer, self.adventure, part, self.writing)
        pieces: list[SafeString | Action] = []
        for piece in found:
            pieces += [piece] if isinstance(piece, str) else self._actions(part, piece)
        here, controls = part.id == self.progress.here, []
        if part.is_place and self._acts and not here:
            controls.append(tap("Enter", "enter_place", place=part.id))
            if part.id not in self.progress.visited and any(
                isinstance(m, marks.Boxed) for m in found
            ):
                controls.insert(0, tap("Enter and show", "enter_place", place=part.id, show=True))
            controls[0] = primary(controls[0]) if self.use is Use.RUN else controls[0]
        standing = "The party is here" if here else "Visited" * (part.id in self.progress.visited)
        key = part.key if part.name != part.heading or not part.key else ""
        return PartView(
            part.id, key, part.name, part.is_place, standing, (*controls, *more), tuple(pieces)
        )

    def _tap(self, label: str, command: str, **args: str | int | bool) -> Tap | None:
        return tap(label, command, **args) if self._acts else None

    def _url(self, route: str, *ids: str, **query: str) -> str:
        return "" if self.use is Use.PRINT else self.viewer.url(route, *ids, **query)

    def _actions(self, part: Part, mark: marks.Mark) -> Iterator[Action]:
        adventure = self.adventure.id
        match mark:
            case Link():
                yield from self._link(mark)
            case marks.Key():
                place = self.adventure.by_name.get(name_key(mark.key))
                yield self._place(mark.written, place.id) if place else Action("", mark.written)
            case marks.Roll(is_gold=True):
                roll = self._tap(mark.written, "roll_gold", expression=mark.expression)
                yield Action("dice", mark.written, roll)
            case marks.Roll():
                roll = self._tap(
                    mark.written, "roll", expression=mark.expression, audience="secret"
                )
                yield Action("dice", mark.written, roll)
            case marks.Box():
                on = self.progress.ticks.get((part.id, mark.number), mark.ticked)
                box = {"adventure": adventure, "part": part.id, "number": str(mark.number)}
                yield Action(
                    "box", mark.words, self._tap("", "tick_box", **box, ticked=not on), on=on
                )
            case marks.Table() if self._acts:
                key = table_id(adventure, part, mark.number)
                yield Action(
                    "table",
                    "" if part.name.startswith(mark.name) else mark.name,
                    roll_in_secret(f"Roll {mark.dice}", key),
                )
            case marks.Picture(id=""):
                yield Action("lost-picture", mark.caption)
            case marks.Picture():
                yield Action("picture", mark.caption, url=self.viewer.url("picture", mark.id))
                yield from self._show(part, mark)
            case marks.Boxed():
                yield from self._show(part, mark)

    def _show(self, part: Part, mark: marks.Boxed | marks.Picture) -> Iterator[Action]:
        if not self._acts:
            return
        block = marks.block_id(part.id, mark)
        if block == block_on_show(self.viewer):
            yield Action("show", "On show", tap("Put away", "put_away"), on=True)
        else:
            yield Action(
                "show", "", tap("Show", "show_block", adventure=self.adventure.id, block=block)
            )

    def _place(self, label: str, place: str) -> Action:
        if self.use is Use.RUN:
            return Action("place", label, tap(label, "read_part", part=place))
        if self.use is Use.READ:
            return Action(
                "place", label, url=f"{self._url('adventure', self.adventure.id, at=place)}#{place}"
            )
        return Action("place", label)

    def _link(self, link: Link) -> Iterator[Action]:
        (sort, name), label = sort_and_name(link), label_of(link)
        if sort == "check":
            yield Action("check", link.alias or f"{name} check", url=self._url("check", name=name))
        elif sort == "loot":
            yield Action("loot", label, self._loot(label, name))
        elif target := target_of(self.viewer, self.adventure, link, self.writing.links):
            if target.sort == "place" and (target.id in self.adventure.by_id or not target.url):
                yield self._place(label, target.id)
            else:
                yield Action("link", label, url=self._url("link_preview", target.id))
        elif sort == "fight":
            yield from self._fight(label, name)
        else:
            typed = f"{sort}: {name}" if sort else name
            yield Action("missing", label, url=self._url("missing_link", name=typed))

    def _loot(self, label: str, written: str) -> Tap | None:
        if not (gold := _GOLD.fullmatch(written)):
            return self._tap(label, "deal_gear", name=written)
        if gold["sum"]:
            return self._tap(label, "deal_gold", amount=gold["sum"].replace(",", ""))
        return self._tap(label, "roll_gold", expression=gold["dice"])

    def _fight(self, label: str, written: str) -> Iterator[Action]:
        game, known, missing = self.viewer.game, [], []
        for foes in foes_in(written):
            target = target_of(self.viewer, self.adventure, foes.link, self.writing.links)
            monster = target if target and target.sort == "monster" else None
            known.append(f"{foes.count} {(monster or foes).name}".strip())
            missing += [foes] * bool(game.bestiary and not monster)
        foes_text, can_start = ", ".join(known), not missing or fields_any_name(game)
        yield Action(
            "fight",
            label,
            self._tap(label, "start_fight_with", foes=foes_text) if can_start else None,
        )
        for foes in missing if self.use is not Use.PRINT else ():
            yield Action(
                "aside", f"Make {foes.name}", url=self._url("missing_link", name=foes.link.name)
            )
        if game.forecaster and not missing and self.use is not Use.PRINT:
            yield Action("forecast", "Forecast", url=self._url("forecast", foes=foes_text))
