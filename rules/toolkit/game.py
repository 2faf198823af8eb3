"""`GameSpec`: assembles the toolkit's parts into a game's moves, sheet, tile and board."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from pydantic import JsonValue

from rules.codec import Codec
from rules.controls import Control, Form, primary, tap
from rules.game import Chapter, Game, Milestone, Nothing, chapter
from rules.glossary import Term
from rules.toolkit import lifecycle
from rules.toolkit.buttons import RollButtons
from rules.toolkit.fields import (
    Score,
    TextField,
    Traits,
    describe_move,
    scores_form,
    scores_of,
    set_scores_move,
    text_widgets,
)
from rules.toolkit.forms import inputs_of
from rules.toolkit.health import Health
from rules.toolkit.ideas import DESCRIPTION
from rules.toolkit.reserve import Rerolls, Reserve
from rules.toolkit.sheet import Figure, GameMove, GameTable, Sheet, Trait, is_up
from rules.toolkit.turns import Turns, turn_prompt, whose_turn
from rules.widgets import Board, Buttons, Number, Prompt, SheetLayout, Strip, Tags, Tile, Widget
from rules.words import listed

T = TypeVar("T")
_FITS_A_TILE = 6
_PINNED = 2
# The text fields in which these games keep a class or the like.
_CALLINGS = ("class", "job", "profession", "type", "race")


_AT_THE_TABLE = chapter(
    "At this table",
    """Ours: Recovery is a tap, and the table decides when it is due. At 0 a character makes no
    rolls until they are healed, kept or let go. A setting for new characters leaves those
    already made as they are.""",
    """Ours: A roll that is kept from the table counts like any other: its harm and its cost are
    marked at once. It cannot be rerolled if it was the referee’s, or was against someone.""",
)


def not_none(things: Iterable[T | None]) -> tuple[T, ...]:
    return tuple(thing for thing in things if thing is not None)


@dataclass(frozen=True)
class Extras:
    """What a game adds to the common sheet. None stands for a control that is not on offer."""

    subtitle: str = ""
    # The likeliest first. Two are pinned, with Wound after them, and any others join `more`.
    actions: tuple[Control | None, ...] = ()
    widgets: tuple[Widget, ...] = ()
    # Below the first screen.
    more: tuple[Control | None, ...] = ()
    # On the reserve's track.
    spends: tuple[Control | None, ...] = ()
    use_trait: Callable[[Trait], Control | None] = lambda trait: None


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    key: str
    name: str
    pitch: str
    # Who made it, as a sentence.
    credit: str
    chapters: tuple[Chapter, ...]
    terms: tuple[Term, ...] = ()
    options: type = Nothing
    scene: type = Nothing

    health: Health | None
    reserve: Reserve | None = None
    rerolls: Rerolls | None = None
    words: tuple[TextField, ...] = (DESCRIPTION,)
    scores: tuple[Score, ...] = ()
    # Other labels for the scores, by key, where an option renames them.
    score_labels: Callable[[GameTable], Mapping[str, str]] = lambda table: {}
    traits: Traits | None = None

    new_character: lifecycle.SheetFactory
    new_foe: lifecycle.SheetFactory
    moves: tuple[GameMove, ...]
    character_extras: Callable[[RollButtons], Extras]
    foe_extras: Callable[[RollButtons], Extras] = lambda buttons: Extras()
    # What the game puts on the board, beside the referee's controls for foes.
    board: Callable[[GameTable], Board] = field(default=lambda table: Board("The scene"))
    milestones: Mapping[str, Milestone] = field(default_factory=dict)
    conform: Callable[[Any, Figure], Sheet] = lambda options, figure: figure.sheet

    def game(self) -> Game[Sheet, Any, Any]:
        create = lifecycle.create_move(self.new_character, self.words, self._summary)
        moves = [create, self._add_foe, lifecycle.show_foe, lifecycle.clear_foes, *self.moves]
        moves += [describe_move(self.words), lifecycle.discard, lifecycle.bring_back]
        for part in (self.health, self.reserve, self.traits):
            moves += part.moves() if part else ()
        if self.scores:
            moves.append(set_scores_move(self._scores, self.scores))
        if self.rerolls:
            moves.append(self.rerolls.move())
        ways = lifecycle.creation_controls(create)
        shared = _AT_THE_TABLE.rules if self.health else _AT_THE_TABLE.rules[1:]
        return Game(
            key=self.key,
            name=self.name,
            pitch=self.pitch,
            credit=f"{self.credit} We know it from reviews and blog posts, and retell it in our "
            "own words. A plain paragraph is a reported rule; one marked Ours fills a gap.",
            chapters=(*self.chapters, replace(_AT_THE_TABLE, rules=shared)),
            terms=lambda options: self.terms,
            sheet=Codec(Sheet),
            scene=Codec(self.scene),
            options=Codec(self.options),
            moves=tuple(moves),
            creation=lambda table: ways,
            layout=self._layout,
            tile=self._tile,
            facts=self._facts,
            values=self._values,
            board=self._board,
            calling=lambda sheet: " ".join(sheet.words.get(key, "") for key in _CALLINGS),
            for_transfer=lambda sheet: replace(sheet, fresh=0, last=None),
            conform=self.conform,
            milestones=self.milestones,
        )

    @cached_property
    def _add_foe(self) -> GameMove:
        return lifecycle.add_foe_move(self.new_foe)

    def _scores(self, table: GameTable) -> tuple[Score, ...]:
        labels = self.score_labels(table)
        return tuple(replace(s, label=labels.get(s.key, s.label)) for s in self.scores)

    def _counters(self, figure: Figure) -> list[Health | Reserve]:
        return [c for c in (self.health, self.reserve) if c and c.of(figure).most]

    def _traits_of(self, figure: Figure) -> Traits | None:
        return self.traits if self.traits and (self.traits.foes or not figure.foe) else None

    def _extras(self, table: GameTable, figure: Figure) -> Extras:
        return (self.foe_extras if figure.foe else self.character_extras)(
            RollButtons(table, figure)
        )

    def _summary(self, table: GameTable, figure: Figure) -> str:
        scores = (f"{s.label} {value}" for s, value in scores_of(self._scores(table), figure))
        return listed((*scores, *(c.counted(c.of(figure).most) for c in self._counters(figure))))

    def _values(self, table: GameTable, figure: Figure) -> dict[str, int]:
        counts = {key: n for c in self._counters(figure) for key, n in c.facts(figure).items()}
        return {**figure.sheet.scores, **counts}

    def _facts(self, table: GameTable, figure: Figure) -> dict[str, JsonValue]:
        facts: dict[str, JsonValue] = {**self._values(table, figure), **figure.sheet.words}
        if self._traits_of(figure):
            facts["traits"] = [{"name": t.name, "bonus": t.bonus} for t in figure.sheet.traits]
        return facts

    def _strip(self, table: GameTable, figure: Figure, *first: Number) -> Strip | None:
        cells = tuple(Number(s.label, str(n)) for s, n in scores_of(self._scores(table), figure))
        return Strip("Scores", (*first, *cells)) if first or cells else None

    def _actions(self, table: GameTable, figure: Figure, extras: Extras) -> list[Control]:
        actions = list(not_none(extras.actions)[:_PINNED])
        actions[:1] = [replace(first, primary=True) for first in actions[:1]]
        if self.rerolls and not self.reserve:
            actions += not_none([self.rerolls.control(table, figure)])
        return actions

    def _harm(self, table: GameTable, figure: Figure) -> Control | None:
        if self.health:
            return self.health.wound_control(table, figure)
        return self.traits.form(table, figure, "Injure") if self.traits and figure.in_play else None

    def _layout(self, table: GameTable, figure: Figure) -> SheetLayout:
        extras, health, reserve = self._extras(table, figure), self.health, self.reserve
        vitals: list[Widget | None] = []
        unpinned = not_none(extras.actions)[_PINNED:]
        upkeep = [*unpinned, *extras.more, scores_form(self._scores(table), figure)]
        if not figure.in_play:
            back = tap("Bring them back", "bring_back", character=figure.id)
            vitals.append(Prompt("out", f"{figure.name} is no longer in play.", (back,)))
        elif not health and not figure.foe:
            upkeep.append(tap("Retire", "discard", character=figure.id))
        if isinstance(table.scene, Turns) and whose_turn(table) == figure.id:
            vitals.append(turn_prompt(figure) if table.viewer.runs(figure.id) else None)
        if health:
            mend = (health.heal_control(figure), health.rest_control(table, figure))
            track = health.track(figure, *mend[: 1 + is_up(figure)])
            vitals += [health.prompt(table, figure), track]
            upkeep.append(health.correction_form(figure))
        # Above the reserve, whose Reroll comes and goes, so that no roll button shifts.
        vitals += [self._strip(table, figure)] if figure.foe else extras.widgets
        if reserve and not figure.foe:
            reroll = self.rerolls.control(table, figure) if self.rerolls else None
            if reserve.of(figure).most:
                vitals.append(reserve.track(figure, reroll, *extras.spends))
            upkeep.append(reserve.correction_form(figure))
        words = text_widgets(self.words, figure)
        if traits := self._traits_of(figure):
            vitals.append(traits.rows(table, figure, extras.use_trait))
        # Text fields join the first screen where nothing else would fill it.
        spacious = not health or not (traits or reserve)
        return SheetLayout(
            extras.subtitle or ("Foe" if figure.foe else self.name),
            not_none((*vitals, *(words if spacious else ()))),
            not_none((*self._actions(table, figure, extras), self._harm(table, figure))),
            (*(() if spacious else words), Buttons("More", not_none(upkeep))),
        )

    def _tile(self, table: GameTable, figure: Figure) -> Tile:
        extras = self._extras(table, figure)
        widgets: list[Widget | None] = []
        if table.viewer.referee or not figure.foe:
            counters = self._counters(figure)
            short = [c for c in counters if c is self.health and c.of(figure).most <= _FITS_A_TILE]
            figures = [
                Number(c.label, f"{c.of(figure).left}/{c.of(figure).most}".replace("-", "−"))
                for c in counters
                if c not in short
            ]
            widgets += [*(c.track(figure) for c in short), self._strip(table, figure, *figures)]
        if traits := self._traits_of(figure):
            widgets.append(Tags(traits.label, tuple(t.name for t in figure.sheet.traits)))
        actions = [*self._actions(table, figure, extras)[:1], self._harm(table, figure)]
        if figure.hidden:
            actions = [tap("Reveal", "show_foe", character=figure.id)]
        if figure.foe:
            actions.append(tap("Remove", "remove_character", character=figure.id))
        tags = (*(() if is_up(figure) else ("Out",)), *(("Hidden",) if figure.hidden else ()))
        subtitle = extras.subtitle or (
            "" if figure.foe else figure.sheet.words.get("description", "")
        )
        current = isinstance(table.scene, Turns) and whose_turn(table) == figure.id
        return Tile(subtitle[:80], not_none(widgets), not_none(actions), tags, current)

    def _board(self, table: GameTable) -> Board | None:
        board = self.board(table)
        if not table.viewer.referee:
            return board if board.widgets or board.controls or board.turn else None
        add = Form("Add a foe", inputs_of(self._add_foe.args), (primary(tap("Add", "add_foe")),))
        in_sight = any(c.foe and not c.hidden for c in table.creatures.values())
        controls = (
            add,
            *board.controls,
            tap("Clear the foes", "clear_foes") if in_sight else None,
            self.reserve.refill_control(table) if self.reserve else None,
        )
        wound = self.health.wound_several_form(table) if self.health else None
        return replace(board, controls=not_none(controls), for_picked=not_none([wound]))
