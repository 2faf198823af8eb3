"""The live pages of play, its sections, and the panels that it adds to every page's header."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.accounts.selectors.seats import seat_requests
from campaigns.cards.selectors import cards
from campaigns.cards.selectors.inputs import KNOWN_RITUALS, on_sheet_of
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.link_targets import TEXTS
from campaigns.library.selectors.random_tables import quick_rolls
from campaigns.live.destinations import PARTY, REFEREES_SETTINGS, STORY, Destination, Location
from campaigns.live.menu import has_table
from campaigns.live.panels import COMPOSER, LivePage, Panel, Section, section_panels
from campaigns.play.selectors import characters, people, run, scene
from campaigns.play.selectors.dice_box import dice_box, dice_settings, rolling_character
from campaigns.play.selectors.previously import previously
from sheets.models import Goal

_CALENDAR = (inputs.sessions, inputs.clock)
_EVENING = Panel("play/panels/evening.html", scene.evening, (), _CALENDAR, "role")
_PREVIOUSLY = Panel("play/panels/previously.html", previously)


class TablePage(LivePage):
    """The referee's Run, and a player's Table."""

    name = "table"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        everyone = (inputs.game_state,)
        yield from (_PREVIOUSLY, COMPOSER, _EVENING)
        yield Panel("play/run/board.html", run.scene_head, (), (inputs.scene,))
        yield Panel("play/run/prompts.html", run.prompts, (), (inputs.scene,))
        yield Panel("play/run/party.html", run.party, (), everyone)
        yield Panel("play/run/foes.html", run.foes, (), everyone)
        yield Panel("play/run/selection.html", run.selection, (), everyone)
        if not viewer.referee:
            yield from section_panels(viewer, self, Destination.TABLE)
            return
        steps, deck = (inputs.sessions, inputs.cards), (inputs.cards, inputs.statuses)
        yield Panel(
            "play/panels/first_steps.html", scene.first_steps, (self.origin,), steps, "role"
        )
        yield Panel("journal/panels/pinned.html", run.stage, (), (*TEXTS, run.is_fighting))
        yield Panel("cards/panels/hand.html", cards.top_of_deck, (), deck, "role")
        yield Panel("cards/panels/rituals.html", cards.known_rituals, (), KNOWN_RITUALS, "role")
        yield Panel("library/panels/quick_rolls.html", quick_rolls, (), (), "role")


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
        yield COMPOSER


def _characters(template: str, *, in_play: bool) -> Panel:
    return Panel(template, characters.listed_characters, (in_play,), (inputs.game_state,))


SECTIONS = (
    Section(
        Location(Destination.PARTY, None),
        10,
        lambda page: _characters("play/panels/roster.html", in_play=True),
        "Characters",
        "roster",
    ),
    Section(
        Location(Destination.PARTY, None),
        50,
        lambda page: Panel("play/panels/invite.html", people.invite, (page.origin,), (), "role"),
        "Invite",
        "invite",
        aside=True,
    ),
    Section(
        PARTY,
        60,
        lambda page: Panel("play/panels/players.html", people.people, (), (inputs.statuses,)),
        "Players",
        "players",
        aside=True,
    ),
    Section(PARTY, 40, lambda page: _characters("play/panels/fallen.html", in_play=False)),
    Section(STORY, 5, lambda page: _EVENING, shown=lambda viewer: viewer.solo),
    Section(
        REFEREES_SETTINGS,
        5,
        lambda page: Panel(
            "play/panels/campaign.html", people.rename_campaign_form, (), (), "role"
        ),
        shown=has_table,
    ),
)


def dice_panel(viewer: Viewer, page: LivePage) -> Panel:
    roller = rolling_character(viewer, page.open_sheet)
    read = (inputs.character(roller), dice_settings)
    return Panel("play/panels/dice.html", dice_box, (roller,), read)


def seat_requests_panel(viewer: Viewer, page: LivePage) -> Panel:
    """A request lapses with time, so it declares no inputs."""
    return Panel("play/panels/seat_requests.html", seat_requests)
