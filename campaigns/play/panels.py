"""The live pages of play, its sections, and the panels that it adds to every page's header."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.accounts.selectors.seats import seat_requests
from campaigns.adventures.panels import PLAYERS_MAP, STAGE
from campaigns.cards.selectors import cards
from campaigns.cards.selectors.inputs import KNOWN_RITUALS, on_sheet_of
from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.characters import own_characters
from campaigns.engine.viewer import Viewer
from campaigns.gear.selectors import gear_list
from campaigns.journal.selectors.link_targets import TEXTS
from campaigns.library.selectors.random_tables import quick_rolls
from campaigns.live.destinations import PARTY, REFEREES_SETTINGS, STORY, Destination, Location
from campaigns.live.menu import has_table
from campaigns.live.panels import COMPOSER, LivePage, Panel, Section, section_panels
from campaigns.play.selectors import characters, people, run, scene, sheet
from campaigns.play.selectors.dice_box import dice_box, dice_settings, rolling_character
from campaigns.play.selectors.foes_in_view import foes_in_view
from campaigns.play.selectors.glossary import glossary
from campaigns.play.selectors.previously import previously
from campaigns.trackers.panels import TRACKERS
from campaigns.treasure.selectors.gear import shop_terms
from rules.refusal import NotFound
from sheets.models import Goal

_CALENDAR = (inputs.sessions, inputs.clock)
_EVERYONE = (inputs.game_state,)
_FIGHTING = inputs.derived(inputs.scene)(run.is_fighting)
_EVENING = Panel("play/panels/evening.html", scene.evening, (), _CALENDAR, "role")
_PREVIOUSLY = Panel("play/panels/previously.html", previously)
_PARTY = Panel("play/run/party.html", run.party, (), _EVERYONE, "role")
_FOES = Panel("play/run/foes.html", run.foes, (), _EVERYONE, "role")
_MOVED = "This page is no longer yours."


class TablePage(LivePage):
    """The referee's Run. A player's stream that names no page follows their Table."""

    name = "table"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        if not viewer.referee and self.at == Destination.RUN:
            raise NotFound(_MOVED)
        yield from (_PREVIOUSLY, COMPOSER, _EVENING, _PARTY, _FOES, TRACKERS)
        yield Panel("play/run/board.html", run.scene_head, (), (inputs.scene,))
        yield Panel("play/run/prompts.html", run.prompts, (), (inputs.scene,))
        if not viewer.referee:
            return
        yield Panel("play/run/selection.html", run.selection, (), _EVERYONE, "role")
        steps, deck = (inputs.sessions, inputs.cards), (inputs.cards, inputs.statuses)
        yield Panel(
            "play/panels/first_steps.html", scene.first_steps, (self.origin,), steps, "role"
        )
        yield Panel("adventures/panels/stage.html", run.adventure, (), (*STAGE, _FIGHTING))
        yield Panel("journal/panels/pinned.html", run.stage, (), (*TEXTS, _FIGHTING))
        yield Panel("cards/panels/hand.html", cards.top_of_deck, (), deck, "role")
        yield Panel("cards/panels/rituals.html", cards.known_rituals, (), KNOWN_RITUALS, "role")
        yield Panel("library/panels/quick_rolls.html", quick_rolls, (), (), "role")


@dataclass(frozen=True)
class SheetPage(LivePage):
    """One creature, for a referee or for a player whose character it is not."""

    name = "sheet"
    has_banners = True

    character: str

    @property
    def open_sheet(self) -> str:
        return self.character

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        return _PREVIOUSLY, COMPOSER, *_sheet_and_pack(self.character), _goals(self)

    def moved_to(self, viewer: Viewer) -> str | None:
        return viewer.url("sheet", self.character) if is_own(viewer, self.character) else None


def has_player_page(viewer: Viewer) -> bool:
    """Someone with a character and no table is their own referee, and has it without Table."""
    return not viewer.referee or (viewer.solo and bool(own_characters(viewer)))


def is_own(viewer: Viewer, character: str) -> bool:
    """Whether its sheet is the viewer's PlayerPage, and not a SheetPage."""
    return character in viewer.plays and has_player_page(viewer)


@dataclass(frozen=True)
class PlayerPage(LivePage):
    """A player's Sheet, Pack, Table and Story, all at once. It opens on the one that it is `at`."""

    name = "player"
    has_banners = True

    # Empty while they have none.
    character: str = ""

    @property
    def open_sheet(self) -> str | None:
        return self.character or None

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        if not has_player_page(viewer) or (not self.character and own_characters(viewer)):
            raise NotFound(_MOVED)
        if self.character and not is_own(viewer, self.character):
            raise NotFound(_MOVED)
        yield from (_PREVIOUSLY, COMPOSER)
        if has_table(viewer):
            yield from (_EVENING, _PARTY, _FOES, TRACKERS, PLAYERS_MAP)
            yield Panel("play/panels/round.html", run.round_status, (), (inputs.scene,), "role")
        if self.character:
            yield from _sheet_and_pack(self.character)
        for destination in (Destination.PACK, Destination.TABLE, Destination.STORY):
            for panel in section_panels(viewer, self, destination):
                yield replace(panel, slot=f"{destination}_{panel.slot}")


def _sheet_and_pack(character: str) -> Iterable[Panel]:
    who, own, read = (character,), inputs.character(character), sheet.sheet_inputs(character)
    yield Panel("play/panels/glossary.html", glossary, (), (), "role")
    yield Panel("play/panels/vitals.html", sheet.vitals, who, read)
    yield Panel("play/panels/actions.html", sheet.actions, who, read)
    yield Panel("play/panels/foes_in_view.html", foes_in_view, (), _EVERYONE, "role")
    yield Panel("play/panels/board.html", sheet.board_beside, who, read)
    yield Panel("play/panels/features.html", sheet.features, who, read)
    yield Panel("play/panels/upkeep.html", sheet.upkeep, who, read)
    yield Panel("play/panels/purse.html", sheet.purse, who, (own, inputs.statuses, inputs.cards))
    packed = (inputs.gear(character), inputs.statuses, shop_terms)
    yield Panel("gear/panels/gear.html", gear_list, who, packed)
    yield Panel("play/panels/arms.html", sheet.arms, who, read)
    held = (own, inputs.statuses, on_sheet_of(character))
    yield Panel("cards/panels/cards.html", cards.cards_held_by, who, held)


def _goals(page: LivePage) -> Panel:
    read = (inputs.character(page.open_sheet), inputs.rows(Goal))
    return Panel("play/panels/goals.html", sheet.goals_and_notes, (page.open_sheet,), read)


class LogPage(LivePage):
    name = "log"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield COMPOSER


def _characters(template: str, *, in_play: bool) -> Panel:
    return Panel(template, characters.listed_characters, (in_play,), _EVERYONE)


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
    Section(STORY, 16, _goals, shown=lambda viewer: viewer.solo or not viewer.referee),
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
