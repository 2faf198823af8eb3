"""The live pages of play, and the panels that it adds to every page's header."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from campaigns.live.panels import Aside, LivePage, Outward, Panel, composer_panel
from campaigns.pages import markup
from campaigns.pages.drawing import Part, Scope
from campaigns.projection import cards, characters, frame, people, sessions
from campaigns.projection.dice_box import dice_box
from campaigns.projection.first_steps import first_steps
from campaigns.projection.previously import previously
from campaigns.projection.seats import seat_requests
from campaigns.projection.sight import Sight
from rules.widgets import SheetLayout


class TablePage(LivePage):
    name = "table"
    has_banners = True

    def panels(self, sight: Sight) -> Iterable[Panel]:
        def tiles(ids: frozenset[str], scope: Scope) -> Iterator[Part]:
            return (markup.tile_part(tile, scope) for tile in characters.tiles_of(sight, ids))

        return (
            *_around_play(sight),
            Panel("panels/evening.html", Aside(lambda: frame.evening(sight))),
            Panel("panels/board.html", Outward(lambda: frame.board(sight))),
            Panel("panels/party.html", Outward(lambda: characters.party(sight), close_ups=tiles)),
            Panel("panels/first_steps.html", Aside(lambda: first_steps(sight, self.origin))),
            Panel("panels/hand.html", Aside(lambda: cards.hand(sight))),
        )


@dataclass(frozen=True)
class SheetPage(LivePage):
    name = "sheet"
    has_banners = True

    character: str

    @property
    def open_sheet(self) -> str:
        return self.character

    def panels(self, sight: Sight) -> Iterable[Panel]:
        who = self.character
        sheet = cache(lambda: characters.game_sheet(sight, who))

        # Each panel is given only its own part, so that it is drawn again only when that changes.
        def vitals() -> Hashable:
            layout = sheet().layout
            return replace(sheet(), layout=SheetLayout(layout.subtitle, layout.vitals))

        def actions() -> Hashable:
            return replace(sheet(), layout=SheetLayout("", (), sheet().layout.actions))

        def features() -> Hashable:
            return characters.SheetPart(who, sheet().name, sheet().mine, sheet().layout.details)

        def board() -> Hashable:
            return frame.board(sight, beside=sheet().layout)

        def roster(ids: frozenset[str], scope: Scope) -> Iterator[Part]:
            if rows := frame.roster(sight):
                yield markup.widget_part(rows, scope)

        return (
            *_around_play(sight),
            Panel("panels/vitals.html", Outward(vitals, who)),
            Panel("panels/actions.html", Outward(actions, who)),
            Panel("panels/features.html", Outward(features, who)),
            Panel("panels/board.html", Outward(board, who, roster)),
            Panel("panels/cards.html", Aside(lambda: cards.cards_held_by(sight, who))),
            Panel("panels/belongings.html", Aside(lambda: characters.belongings_of(sight, who))),
        )


class LogPage(LivePage):
    name = "log"
    has_banners = True

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("panels/evening.html", frame.evening(sight))
        yield Panel("panels/sessions.html", sessions.sessions(sight))
        yield composer_panel(sight)


class PeoplePage(LivePage):
    name = "people"

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("panels/invite.html", people.invite(sight, self.origin))
        yield Panel("panels/people.html", people.people(sight))


def dice_panel(sight: Sight, page: LivePage) -> Panel:
    return Panel("panels/dice.html", Aside(lambda: dice_box(sight, page.open_sheet)))


def seat_requests_panel(sight: Sight, page: LivePage) -> Panel:
    return Panel("panels/seat_requests.html", Aside(lambda: seat_requests(sight)))


def _around_play(sight: Sight) -> Iterator[Panel]:
    # A move can only take it away, and while it is up it consults the game.
    yield Panel("panels/previously.html", Aside(lambda: previously(sight)))
    yield composer_panel(sight)
