"""The fight as one viewer sees it: the order, who is up, and the Heroic Reaction."""

from dataclasses import replace

from rules.controls import Control, primary, tap
from rules.games.brimstone.engine.rounds import awaited, due
from rules.games.brimstone.moves.turns import may_react
from rules.games.brimstone.state import Fight, GameTable
from rules.games.brimstone.views import referee_forms
from rules.widgets import Board, Tags
from rules.words import listed

_ONWARD = {"before": "On to the enemies", "enemies": "Enemies are done", "after": "Next round"}


def _status(table: GameTable, fight: Fight) -> str:
    if fight.phase == "enemies":
        return "The enemies act"
    if fight.turn and fight.turn.who in table.creatures:
        return f"{table.creatures[fight.turn.who].name} is acting"
    if late := awaited(table):
        return f"Initiative from {listed(who.name for who in late)}"
    names = [who.name for who in due(table)]
    if len(names) > 2:
        return f"{len(names)} to act {fight.phase} the enemies"
    return f"{listed(names, 'or')} to act" if names else "Nobody is left to act"


def _order(table: GameTable, fight: Fight) -> Tags:
    fighters = [who for who in table.party if fight.holds(who.id)]
    before = ", ".join(who.name for who in fighters if fight.goes_first(who.id))
    after = ", ".join(who.name for who in fighters if not fight.goes_first(who.id))
    tags = (
        before and f"Before: {before}",
        f"Enemies rolled {fight.enemies_rolled}",
        after and f"After: {after}",
        f"Heroic Reaction {'spent' if fight.reaction_spent else 'ready'}",
    )
    return Tags("The order", tuple(filter(None, tags)))


def _reactions(table: GameTable, fight: Fight) -> list[Control]:
    """A player's own. The referee finds each character's on their sheet."""
    able = [c for c in table.party if table.viewer.runs(c.id) and may_react(fight, c.id)]
    labels = {c.id: f"Heroic Reaction: {c.name}" if able[1:] else "Heroic Reaction" for c in able}
    return [
        replace(tap(label, "heroic_reaction", character=who), hint="an extra action, now")
        for who, label in labels.items()
    ]


def _referee_controls(table: GameTable, fight: Fight | None) -> tuple[Control, ...]:
    adding = (*referee_forms.bestiary_forms(table), referee_forms.improvise_form())
    call = (referee_forms.call_form(table),) if table.party else ()
    if fight is None:
        return *([referee_forms.start_form(table)] if table.party else []), *adding, *call
    onward = tap(_ONWARD[fight.phase], "move_on", round=fight.round, phase=fight.phase)
    if fight.phase == "enemies":
        onward = primary(onward)
    return onward, *adding, *call, tap("End fight", "end_fight")


def reaction_controls(table: GameTable, who: str) -> tuple[Control, ...]:
    """For the referee, on a character's sheet."""
    fight = table.scene.fight
    if fight is None or not table.viewer.referee:
        return ()
    if fight.reaction_spent:
        return (tap("Give the Heroic Reaction back", "restore_reaction"),)
    react = tap("Heroic Reaction", "heroic_reaction", character=who)
    return (react,) if may_react(fight, who) else ()


def board(table: GameTable) -> Board | None:
    fight, referee = table.scene.fight, table.viewer.referee
    if fight is None:
        return Board("No fight on", controls=_referee_controls(table, None)) if referee else None
    controls = _referee_controls(table, fight) if referee else tuple(_reactions(table, fight))
    order = _order(table, fight)
    return Board(f"Round {fight.round}", _status(table, fight), controls, (order,), urgent=True)
