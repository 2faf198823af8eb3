"""The live pages of play, and the panels that it adds to every page's header."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.accounts.selectors.seats import seat_requests
from campaigns.cards.selectors import cards
from campaigns.cards.selectors.inputs import on_sheet_of
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import sessions
from campaigns.live.panels import COMPOSER, LivePage, Panel
from campaigns.play.selectors import characters, people, scene
from campaigns.play.selectors.dice_box import dice_box, dice_settings, rolling_character
from campaigns.play.selectors.previously import previously
from sheets.models import Goal

_CALENDAR = (inputs.sessions, inputs.clock)
_EVENING = Panel("play/panels/evening.html", scene.evening, (), _CALENDAR, "role")
_PREVIOUSLY = Panel("play/panels/previously.html", previously)


class TablePage(LivePage):
    name = "table"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        deck = (inputs.cards, inputs.statuses)
        steps = (inputs.sessions, inputs.cards)
        return (
            _PREVIOUSLY,
            COMPOSER,
            _EVENING,
            Panel("play/panels/board.html", scene.board, (), (inputs.scene,)),
            Panel("play/panels/party.html", characters.party, (), (inputs.game_state,)),
            Panel("play/panels/first_steps.html", scene.first_steps, (self.origin,), steps, "role"),
            Panel("cards/panels/hand.html", cards.top_of_deck, (), deck, "role"),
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
        who, own = (self.character,), inputs.character(self.character)
        sheet = characters.sheet_inputs(self.character)
        held = (own, inputs.statuses, on_sheet_of(self.character))
        return (
            _PREVIOUSLY,
            COMPOSER,
            Panel("play/panels/vitals.html", characters.vitals, who, sheet),
            Panel("play/panels/actions.html", characters.actions, who, sheet),
            Panel("play/panels/features.html", characters.features, who, sheet),
            Panel(
                "play/panels/board.html", characters.board_beside, who, (*sheet, inputs.game_state)
            ),
            Panel("cards/panels/cards.html", cards.cards_held_by, who, held),
            Panel(
                "play/panels/belongings.html",
                characters.belongings_of,
                who,
                (own, inputs.statuses, inputs.cards, inputs.rows(Goal)),
            ),
        )


class LogPage(LivePage):
    name = "log"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield _EVENING
        yield Panel("play/panels/sessions.html", sessions.sessions, (), _CALENDAR, "role")
        yield COMPOSER


class PeoplePage(LivePage):
    name = "people"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("play/panels/invite.html", people.invite, (self.origin,), (), "role")
        yield Panel("play/panels/people.html", people.people, (), (inputs.statuses,))


def dice_panel(viewer: Viewer, page: LivePage) -> Panel:
    roller = rolling_character(viewer, page.open_sheet)
    read = (inputs.character(roller), dice_settings)
    return Panel("play/panels/dice.html", dice_box, (roller,), read)


def seat_requests_panel(viewer: Viewer, page: LivePage) -> Panel:
    """A request lapses with time, so it declares no inputs."""
    return Panel("play/panels/seat_requests.html", seat_requests)
