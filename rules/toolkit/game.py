"""`GameSpec`: assembles the toolkit's parts into a game's moves, sheet, tile and board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, make_dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import JsonValue

from rules.codec import Codec
from rules.controls import Control, Form, primary, tap
from rules.game import Chapter, Game, Milestone, Nothing, chapter
from rules.glossary import Term
from rules.toolkit import lifecycle
from rules.toolkit.base_sheet import Call, is_up
from rules.toolkit.bestiary import MONSTERS
from rules.toolkit.buttons import RollButtons
from rules.toolkit.calls import Calls
from rules.toolkit.card_scores import with_card_scores
from rules.toolkit.cards import card_rules
from rules.toolkit.conditions import Conditions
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
from rules.toolkit.foes import GroupAttacks
from rules.toolkit.forms import inputs_of
from rules.toolkit.health import Health
from rules.toolkit.ideas import DESCRIPTION
from rules.toolkit.monsters import bestiary_of
from rules.toolkit.reserve import Rerolls, Reserve
from rules.toolkit.rests import Rests
from rules.toolkit.rolls import Against, Pool, RollMove
from rules.toolkit.sheet import Figure, GameMove, GameTable, Sheet, Trait, outwardly
from rules.toolkit.sheet_rolls import FoeAttacks, callable_rolls
from rules.toolkit.table_parts import TableParts, not_none
from rules.toolkit.turns import TurnOrder, Turns, initiative, turn_board
from rules.widgets import Board, Buttons, Number, Prompt, SheetLayout, Strip, Tags, Tile, Widget
from rules.words import listed

_FITS_A_TILE = 6
_PINNED = 2
# The text fields in which these games keep a class or the like.
_CALLINGS = ("class", "job", "profession", "type", "race")


_AT_THE_TABLE = chapter(
    "At this table",
    """Ours: Recovery is a tap outside a fight, and the table decides when it is due. At 0 a
    character makes no rolls until they are healed, kept or let go. A setting for new characters
    leaves those already made as they are.""",
    """Ours: A roll that is kept from the table counts like any other: its harm and its cost are
    marked at once. It cannot be rerolled if it was the referee’s, or was against someone.""",
    """Ours: A card or a condition may help or hinder rolls. Whatever hinders all the rolls of a
    foe that never makes one helps the character who rolls against it.""",
    """Ours: The referee chooses how turns go in a fight. Whoever comes late joins in, and when
    the fight is ended the foes in sight leave the table.""",
)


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
    scene: type = Turns

    health: Health | None
    reserve: Reserve | None = None
    rerolls: Rerolls | None = None
    words: tuple[TextField, ...] = (DESCRIPTION,)
    scores: tuple[Score, ...] = ()
    # Other labels for the scores, by key, where an option renames them.
    score_labels: Callable[[GameTable], Mapping[str, str]] = lambda table: {}
    traits: Traits | None = None
    # False where the game has its own way to mark conditions, or to rest the party.
    conditions: bool = True
    rests: bool = True

    new_character: lifecycle.SheetFactory
    new_foe: lifecycle.SheetFactory
    moves: tuple[GameMove, ...]
    character_extras: Callable[[RollButtons], Extras]
    # A foe's first action is its attack, which like foes can make as a group.
    foe_extras: Callable[[RollButtons], Extras] | None = None
    # Arguments of `new_foe` for the feeblest and the mightiest of the starter monsters.
    weak_foe: Mapping[str, int] = field(default_factory=dict)
    strong_foe: Mapping[str, int] = field(default_factory=dict)
    # What the game puts on the board, beside the referee's controls for foes.
    board: Callable[[GameTable], Board] = field(default=turn_board)
    milestones: Mapping[str, Milestone] = field(default_factory=dict)
    conform: Callable[[Any, Figure], Sheet] = lambda options, figure: figure.sheet

    def __post_init__(self) -> None:
        for one in self.moves:
            if isinstance(one, RollMove) and one.cards and one.scores != self.scores:
                raise ValueError(f"Give {one.name}'s roll_move the `scores` of {self.key}.")

    def game(self) -> Game[Sheet, Any, Any]:
        create = lifecycle.create_move(self.new_character, self.words, self._summary)
        moves = [create, self._add_foe, *self.moves]
        moves += [describe_move(self.words), lifecycle.discard, lifecycle.bring_back]
        for part in (self.health, self.reserve, self.traits):
            moves += part.moves() if part else ()
        if self.scores:
            moves.append(set_scores_move(self._scores, self.scores))
        if self.rerolls:
            moves.append(self.rerolls.move())
        ways = lifecycle.creation_controls(create)
        shared = _AT_THE_TABLE.rules if self.health else _AT_THE_TABLE.rules[1:]
        usual_order = "initiative" if self._initiative else "none"
        turn_order = ("turn_order", TurnOrder, field(default=usual_order, kw_only=True))
        bare: Game[Sheet, Any, Any] = Game(
            key=self.key,
            name=self.name,
            pitch=self.pitch,
            credit=f"{self.credit} We know it from reviews and blog posts, and retell it in our "
            "own words. A plain paragraph is a reported rule; one marked Ours fills a gap.",
            chapters=(*self.chapters, replace(_AT_THE_TABLE, rules=shared)),
            terms=lambda options: self.terms,
            sheet=Codec(Sheet),
            scene=Codec(self.scene),
            options=Codec(
                make_dataclass("Options", [turn_order], bases=(self.options,), frozen=True)
            ),
            moves=tuple(moves),
            creation=lambda table: ways,
            layout=self._layout,
            tile=self._tile,
            facts=self._facts,
            values=self._values,
            board=self._board,
            calling=lambda sheet: " ".join(sheet.words.get(key, "") for key in _CALLINGS),
            outwardly=outwardly,
            for_transfer=lambda sheet: replace(sheet, fresh=0, last=None),
            conform=self.conform,
            milestones=self.milestones,
            cards=card_rules(
                self._card_names, lambda table: (n for s in self.scores for n in s.names)
            ),
        )
        rests = Rests(self.health.rests) if self.health and self.rests else None
        parts = TableParts(
            bestiary=bestiary_of(self.key, self.new_foe, self.weak_foe, self.strong_foe),
            calls=Calls(self._callable),
            roll_initiative=self._initiative or initiative(Pool(1, 20))[0],
            conditions=Conditions() if self.conditions else None,
            rests=rests,
            attacks=self._group_attacks(),
        )
        return parts.added_to(bare)

    @property
    def _initiative(self) -> GameMove | None:
        return next((one for one in self.moves if one.name == "roll_initiative"), None)

    @cached_property
    def _rolls(self) -> dict[str, GameMove]:
        return {one.name: one for one in self.moves if one.roll}

    def _card_names(self, table: GameTable) -> list[str]:
        rolls = (one.name for one in self.moves if isinstance(one, RollMove) and one.cards)
        labels = (score.label for score in self._scores(table))
        return [*(name.replace("_", " ").capitalize() for name in rolls), *labels]

    def _callable(self, table: GameTable, figure: Figure) -> dict[Call, Control]:
        extras = self._extras(table, figure)
        cells = (cell for one in extras.widgets if isinstance(one, Strip) for cell in one.cells)
        numbers = (cell for cell in cells if isinstance(cell, Number))
        return callable_rolls(numbers, not_none(extras.actions), self._rolls)

    def _group_attacks(self) -> GroupAttacks | None:
        if not self.foe_extras or not any(issubclass(one.args, Against) for one in self.moves):
            return None
        return GroupAttacks(
            FoeAttacks(lambda table, who: not_none(self._extras(table, who).actions), self._rolls)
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
        extras = self.foe_extras if figure.foe else self.character_extras
        believed = with_card_scores(table, figure, self.scores, true=False)
        return extras(RollButtons(table, believed)) if extras else Extras()

    def _summary(self, table: GameTable, figure: Figure) -> str:
        scores = (f"{s.label} {value}" for s, value in scores_of(self._scores(table), figure))
        return listed((*scores, *(c.counted(c.of(figure).most) for c in self._counters(figure))))

    def _values(self, table: GameTable, figure: Figure) -> dict[str, int]:
        counts = {key: n for c in self._counters(figure) for key, n in c.facts(figure).items()}
        return {**with_card_scores(table, figure, self.scores, true=False).sheet.scores, **counts}

    def _facts(self, table: GameTable, figure: Figure) -> dict[str, JsonValue]:
        facts: dict[str, JsonValue] = {**self._values(table, figure), **figure.sheet.words}
        if self._traits_of(figure):
            facts["traits"] = [{"name": t.name, "bonus": t.bonus} for t in figure.sheet.traits]
        return facts

    def _strip(self, table: GameTable, figure: Figure, *first: Number) -> Strip | None:
        scores = scores_of(
            self._scores(table), with_card_scores(table, figure, self.scores, true=False)
        )
        cells = tuple(Number(score.label, str(value)) for score, value in scores)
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
        return Tile(subtitle[:80], not_none(widgets), not_none(actions), tags)

    def _board(self, table: GameTable) -> Board | None:
        board = self.board(table)
        if not table.viewer.referee:
            return board if board.widgets or board.controls or board.urgent else None
        add = Form("Add a foe", inputs_of(self._add_foe.args), (primary(tap("Add", "add_foe")),))
        controls = (
            replace(add, folded=board.urgent and bool(table.library.get(MONSTERS))),
            *board.controls,
            self.reserve.refill_control(table) if self.reserve else None,
        )
        wound = self.health.wound_several_form(table) if self.health else None
        return replace(board, controls=not_none(controls), for_picked=not_none([wound]))
