"""`Roster`, a table's fighters, and `Play`, which adds the dice and log of one command."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

from pydantic import JsonValue

from rules.dice.source import Dice
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.state import KiwfCreature, KiwfTable
from rules.log import Die, LineKind, LogLine, Tone
from rules.moves import Outcome
from rules.refusal import Refusal
from rules.table import Status, ViewerRights


class Roster:
    """Everyone at the table, each built lazily as a `Fighter`."""

    def __init__(self, table: KiwfTable) -> None:
        self.start_from(table)

    def start_from(self, table: KiwfTable) -> None:
        self.table = table
        self.referee = table.viewer.referee
        self.options = table.options
        self.scene = table.scene
        self.turns = table.scene.turns
        self.clock = table.clock
        self.fighters: dict[str, Fighter] = {}

    def get(self, creature_id: str) -> Fighter | None:
        fighter = self.fighters.get(creature_id)
        if fighter is None and (creature := self.table.creatures.get(creature_id)):
            fighter = self.fighters[creature_id] = self._make_fighter(creature)
        return fighter

    def _make_fighter(self, creature: KiwfCreature) -> Fighter:
        return Fighter(self.table, creature)

    def of(self, creature: KiwfCreature) -> Fighter:
        return self.get(creature.id) or Fighter(self.table, creature)

    def named(self, creature_id: str) -> Fighter:
        return self.of(self.table.named(creature_id))

    def active(self, creature_id: str) -> Fighter:
        """Someone whom the viewer named, and who must still be in play."""
        fighter = self.named(creature_id)
        if not fighter.in_play:
            raise Refusal(f"{fighter.name} is {'out' if fighter.foe else fighter.status}.")
        return fighter

    def everyone(self) -> list[Fighter]:
        """All who are in play, or who fell in this fight."""
        return [
            self.of(creature)
            for creature in self.table.creatures.values()
            if creature.in_play
            or creature.sheet.hit_dice.faces is not None
            or creature.id in self.fighters
        ]

    def in_play(self) -> list[Fighter]:
        return [fighter for fighter in self.everyone() if fighter.in_play]

    def able_to_fight(self) -> list[Fighter]:
        return [fighter for fighter in self.in_play() if not fighter.awaits_traits]

    def party(self) -> list[Fighter]:
        return [self.of(creature) for creature in self.table.party]

    def combatants(self) -> list[Fighter]:
        return [fighter for fighter in self.in_play() if fighter.faces is not None]

    def among(self, ids: Iterable[str]) -> list[Fighter]:
        """Those of them who are still here and in play."""
        return [fighter for fighter in map(self.get, ids) if fighter and fighter.in_play]

    @property
    def fight_is_on(self) -> bool:
        """As far as the viewer may know, and as the command found it."""
        return self.turns.round > 0 or any(
            creature.sheet.hit_dice.faces is not None or creature.status is Status.DYING
            for creature in self.table.creatures.values()
            if self.table.viewer.sees(creature)
        )

    def has_attacked(self, fighter: Fighter) -> bool:
        """In this round."""
        return fighter.sheet.attacked_in == self.turns.round > 0

    def has_acted(self, fighter: Fighter) -> bool:
        """A foe's attack is its turn, whether or not the turn was passed to it first."""
        return fighter.id in self.turns.acted or (fighter.foe and self.has_attacked(fighter))

    def refuse_in_a_fight(self, what: str) -> None:
        if self.fight_is_on:
            raise Refusal(f"A fight is on. {what} must wait until the referee ends it.")

    def refuse_outside_a_fight(self) -> None:
        if not self.fight_is_on:
            raise Refusal("No fight is on.")

    def add(self, creature: KiwfCreature) -> Fighter:
        self.table = self.table.with_creature(creature)
        return self.of(creature)

    def remove(self, fighter: Fighter) -> None:
        self.table = self.table.without(fighter.id)
        del self.fighters[fighter.id]

    def result(self) -> KiwfTable:
        changed = {i: fighter.to_creature() for i, fighter in self.fighters.items()}
        return replace(
            self.table,
            creatures={**self.table.creatures, **changed},
            scene=replace(self.scene, turns=self.turns),
            clock=self.clock,
            charges_used=sum(
                (f.charges_used for f in self.fighters.values()), self.table.charges_used
            ),
        )


class ReadOnlyRoster(Roster):
    """For views. Its fighters are cached on the table and shared, so they must not be changed.

    Nor do they know the viewer: ask the roster's table for that.
    """

    @cached_property
    def _without_viewer(self) -> KiwfTable:
        return replace(self.table, viewer=ViewerRights())

    def _make_fighter(self, creature: KiwfCreature) -> Fighter:
        fighter = self.table.memo.get(creature.id)
        if not isinstance(fighter, Fighter):
            fighter = self.table.memo[creature.id] = Fighter(self._without_viewer, creature)
        return fighter

    def in_play(self) -> list[Fighter]:
        return self._listed(Roster.in_play)

    def able_to_fight(self) -> list[Fighter]:
        return self._listed(Roster.able_to_fight)

    def _listed(self, select: Callable[[Roster], list[Fighter]]) -> list[Fighter]:
        if select not in self.table.memo:
            self.table.memo[select] = select(self)
        return [*cast(list[Fighter], self.table.memo[select])]


class Play(Roster):
    """A move in progress. Lines are built only `if play.narrating`, so the forecast skips them."""

    narrating = True

    def __init__(self, table: KiwfTable, dice: Dice) -> None:
        super().__init__(table)
        self.dice = dice
        self.lines: list[LogLine] = []
        self._answer: dict[str, JsonValue] = {}

    def roll(self, roller: Fighter, count: int, what: str, sides: int = 6) -> Sequence[int]:
        throw = self.dice.roll_hidden if roller.hidden else self.dice.roll
        return throw(count, sides, label=f"{roller.name}'s {what}")

    def roll_unseen(self, roller: Fighter, count: int, what: str, sides: int = 6) -> Sequence[int]:
        if not self.narrating:
            return self.roll(roller, count, what, sides)
        return self.dice.roll_hidden(count, sides, label=f"{roller.name}'s {what}")

    def true_faces(
        self, roller: Fighter, faces: Sequence[int], count: int, what: str, sides: int = 6
    ) -> Sequence[int]:
        """The `count` dice that really count: the first of those thrown, then any more unseen."""
        return (*faces[:count], *self.roll_unseen(roller, max(0, count - len(faces)), what, sides))

    def tell_referee(self, text: str, dice: Iterable[Die] = ()) -> None:
        """Log in secret how a card's hidden or false properties changed the previous line."""
        self.say(f"In truth, {text}.", dice=dice, secret=True)

    def say(
        self,
        text: str,
        *about: Fighter,
        dice: Iterable[Die] = (),
        verdict: str = "",
        tone: Tone = "",
        secret: bool = False,
        headline: str = "",
        kind: LineKind = "story",
    ) -> None:
        """Log a line, naming in `about` everyone it mentions: if one is hidden, it is secret."""
        secret = secret or any(fighter.hidden for fighter in about)
        self.lines.append(LogLine(text, tuple(dice), verdict, tone, secret, (), headline, kind))

    def answer(self, **parts: JsonValue) -> None:
        self._answer = parts

    def outcome(self) -> Outcome[KiwfTable]:
        return Outcome(self.result(), tuple(self.lines), self._answer)


def refuse_without_traits(fighter: Fighter) -> None:
    if fighter.awaits_traits:
        raise Refusal(f"{fighter.name} has not rolled their traits yet.")


def overturn_clue(seems: bool, turns_out: bool, if_so: str, if_not: str) -> str:
    """The clue that the table gets when a card's lie overturns a roll: no cause, and no number."""
    return "" if seems == turns_out else f" And yet {if_so if turns_out else if_not}."


def tone_for(fighter: Fighter, *, good: bool) -> Tone:
    """The tone from the party's point of view: good for a foe is bad."""
    return "good" if good != fighter.foe else "bad"
