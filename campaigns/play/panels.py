"""The live pages of play, and the panels that it adds to every page's header."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from campaigns.accounts.selectors.seats import seat_requests
from campaigns.cards.selectors import cards
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import sessions
from campaigns.live import widgets
from campaigns.live.fragments import Fragment, Scope
from campaigns.live.panels import Aside, LivePage, Outward, Panel, composer_panel
from campaigns.play.selectors import characters, people, scene
from campaigns.play.selectors.dice_box import dice_box
from campaigns.play.selectors.previously import previously
from campaigns.play.selectors.scene import first_steps
from campaigns.play.templatetags.tiles import tile_fragment
from rules.widgets import SheetLayout


class TablePage(LivePage):
    name = "table"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        def tiles(ids: frozenset[str], scope: Scope) -> Iterator[Fragment]:
            return (tile_fragment(tile, scope) for tile in characters.tiles_of(viewer, ids))

        return (
            *_shared_panels(viewer),
            Panel("play/panels/evening.html", Aside(lambda: scene.evening(viewer))),
            Panel("play/panels/board.html", Outward(lambda: scene.board(viewer))),
            Panel(
                "play/panels/party.html", Outward(lambda: characters.party(viewer), close_ups=tiles)
            ),
            Panel("play/panels/first_steps.html", Aside(lambda: first_steps(viewer, self.origin))),
            Panel("cards/panels/hand.html", Aside(lambda: cards.top_of_deck(viewer))),
        )


@dataclass(frozen=True)
class SheetPage(LivePage):
    name = "sheet"
    has_banners = True

    character: str

    @property
    def open_sheet(self) -> str:
        return self.character

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        who = self.character
        sheet = cache(lambda: characters.game_sheet(viewer, who))

        # Each panel is given only its own part, so that it is re-rendered only on a change.
        def vitals() -> Hashable:
            layout = sheet().layout
            return replace(sheet(), layout=SheetLayout(layout.subtitle, layout.vitals))

        def actions() -> Hashable:
            return replace(sheet(), layout=SheetLayout("", (), sheet().layout.actions))

        def features() -> Hashable:
            return characters.SheetPart(who, sheet().name, sheet().mine, sheet().layout.details)

        def board() -> Hashable:
            return scene.board(viewer, beside=sheet().layout)

        def roster(ids: frozenset[str], scope: Scope) -> Iterator[Fragment]:
            if rows := scene.roster(viewer):
                yield widgets.widget_fragment(rows, scope)

        return (
            *_shared_panels(viewer),
            Panel("play/panels/vitals.html", Outward(vitals, who)),
            Panel("play/panels/actions.html", Outward(actions, who)),
            Panel("play/panels/features.html", Outward(features, who)),
            Panel("play/panels/board.html", Outward(board, who, roster)),
            Panel("cards/panels/cards.html", Aside(lambda: cards.cards_held_by(viewer, who))),
            Panel(
                "play/panels/belongings.html", Aside(lambda: characters.belongings_of(viewer, who))
            ),
        )


class LogPage(LivePage):
    name = "log"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("play/panels/evening.html", scene.evening(viewer))
        yield Panel("play/panels/sessions.html", sessions.sessions(viewer))
        yield composer_panel(viewer)


class PeoplePage(LivePage):
    name = "people"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("play/panels/invite.html", people.invite(viewer, self.origin))
        yield Panel("play/panels/people.html", people.people(viewer))


def dice_panel(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("play/panels/dice.html", Aside(lambda: dice_box(viewer, page.open_sheet)))


def seat_requests_panel(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("play/panels/seat_requests.html", Aside(lambda: seat_requests(viewer)))


def _shared_panels(viewer: Viewer) -> Iterator[Panel]:
    # A game move can only remove it, and while it is shown it depends on the game's state.
    yield Panel("play/panels/previously.html", Aside(lambda: previously(viewer)))
    yield composer_panel(viewer)
