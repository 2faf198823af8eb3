"""What each live page is made of. A page load and its stream draw the same panels."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from django.utils.safestring import SafeString

from campaigns.pages import markup
from campaigns.pages.drawing import Part, Scope, django_template
from campaigns.projection import cards, characters, frame, library, people, sessions, treasure
from campaigns.projection.dice_box import dice_box
from campaigns.projection.first_steps import first_steps
from campaigns.projection.log import EntryView
from campaigns.projection.menu import nav
from campaigns.projection.previously import previously
from campaigns.projection.seats import seat_requests
from campaigns.projection.sight import Sight
from rules.refusal import NotFound
from rules.widgets import SheetLayout

# By name: the panel `party` is the template `panels/party.html`, whose root has that id.
Views = dict[str, Hashable]


@dataclass(frozen=True)
class Page:
    """One live page, as a stream asks for it."""

    name: str
    # The character or session that it shows.
    of: str = ""
    path: str = ""
    # Scheme and host, as this viewer reaches the server.
    origin: str = ""


@dataclass(frozen=True)
class Aside:
    """A view that new log entries leave as it is, so that most moves need not work it out."""

    view: Callable[[], Hashable]


@dataclass(frozen=True)
class Outward:
    """A view that needs of other creatures' sheets only what `Game.outwardly` keeps."""

    view: Callable[[], Hashable]
    # The creature whose whole sheet it may show.
    of: str = ""
    # Its parts that show more of these creatures, and can be drawn without the rest.
    close_ups: Callable[[frozenset[str], Scope], Iterator[Part]] = lambda ids, scope: iter(())


def _around_play(sight: Sight) -> Views:
    return {
        # A move can only take it away, and while it is up it consults the game.
        "previously": Aside(lambda: previously(sight)),
        "loot": Aside(lambda: treasure.announcement(sight)),
        "composer": Aside(lambda: frame.note_form(sight)),
    }


def _table(sight: Sight, page: Page) -> Views:
    def tiles(ids: frozenset[str], scope: Scope) -> Iterator[Part]:
        return (markup.tile_part(tile, scope) for tile in characters.tiles_of(sight, ids))

    return _around_play(sight) | {
        "evening": Aside(lambda: frame.evening(sight)),
        "board": Outward(lambda: frame.board(sight)),
        "party": Outward(lambda: characters.party(sight), close_ups=tiles),
        "first_steps": Aside(lambda: first_steps(sight, page.origin)),
        "hand": Aside(lambda: cards.hand(sight)),
    }


def _sheet(sight: Sight, page: Page) -> Views:
    sheet = cache(lambda: characters.game_sheet(sight, page.of))

    # Each panel is given only its own part, so that it is drawn again only when that changes.
    def vitals() -> Hashable:
        return replace(sheet(), layout=SheetLayout(sheet().layout.subtitle, sheet().layout.vitals))

    def actions() -> Hashable:
        return replace(sheet(), layout=SheetLayout("", (), sheet().layout.actions))

    def features() -> Hashable:
        return characters.SheetPart(page.of, sheet().name, sheet().mine, sheet().layout.details)

    def roster(ids: frozenset[str], scope: Scope) -> Iterator[Part]:
        if rows := frame.roster(sight):
            yield markup.widget_part(rows, scope)

    return _around_play(sight) | {
        "vitals": Outward(vitals, page.of),
        "actions": Outward(actions, page.of),
        "features": Outward(features, page.of),
        "board": Outward(lambda: frame.board(sight, beside=sheet().layout), page.of, roster),
        "cards": Aside(lambda: cards.cards_held_by(sight, page.of)),
        "belongings": Aside(lambda: characters.belongings_of(sight, page.of)),
    }


def _log(sight: Sight, page: Page) -> Views:
    return {
        "evening": frame.evening(sight),
        "sessions": sessions.sessions(sight),
        "loot": Aside(lambda: treasure.announcement(sight)),
        "composer": frame.note_form(sight),
    }


def _people(sight: Sight, page: Page) -> Views:
    invite = people.invite(sight)
    return {"invite": invite and (invite, page.origin), "people": people.people(sight)}


def _library(sight: Sight, page: Page) -> Views:
    shelves = library.library(sight, page.of)
    return {"library": shelves, "lately": library.last_change(sight, page.of)}


def _shelved(sight: Sight, page: Page) -> Views:
    shelf, _, key = page.of.partition("/")
    thing = library.thing(sight, shelf, key)
    return {"shelved": thing, "lately": library.last_change(sight, shelf, key)}


def _options(sight: Sight, page: Page) -> Views:
    return {"in_force": library.options(sight), "lately": library.last_option_change(sight)}


PAGES: dict[str, Callable[[Sight, Page], Views]] = {
    "table": _table,
    "sheet": _sheet,
    "log": _log,
    "people": _people,
    "library": _library,
    "shelved": _shelved,
    "options": _options,
    "cards": lambda sight, page: {"deck": cards.deck(sight), "loot": treasure.announcement(sight)},
    "session": lambda sight, page: {"session": sessions.recap(sight, page.of)},
    # A page with nothing live of its own still has the navigation and the dice box.
    "still": lambda sight, page: {},
}


def views_of(sight: Sight, page: Page) -> Views:
    if page.name not in PAGES:
        raise NotFound("There is no such page.")
    if sight.member.account_id is None:
        # An onlooker goes nowhere and rolls nothing.
        return PAGES[page.name](sight, page)
    return {
        "nav": Aside(lambda: nav(sight, page.path)),
        "dice": Aside(lambda: dice_box(sight, page.of if page.name == "sheet" else None)),
        "seat_requests": Aside(lambda: seat_requests(sight)),
        **PAGES[page.name](sight, page),
    }


def panel(sight: Sight, name: str, view: Hashable) -> Part:
    return Part(django_template(f"panels/{name}.html"), view, Scope(sight.root, name))


def draw_panels(sight: Sight, page: Page) -> dict[str, SafeString]:
    return {
        name: panel(
            sight, name, view.view() if isinstance(view, Aside | Outward) else view
        ).placed()
        for name, view in views_of(sight, page).items()
    }


def draw_entries(sight: Sight, entries: tuple[EntryView, ...]) -> list[SafeString]:
    return [markup.entry(entry, Scope(sight.root, "log")) for entry in entries]
