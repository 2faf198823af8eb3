"""Who may take a share of treasure."""

from campaigns.engine.command import Act
from rules.refusal import Forbidden, Refusal
from sheets.models import Character


def in_the_party(act: Act, character: str) -> Character:
    creature = act.table.named(character)
    if creature.foe:
        raise Refusal(f"{creature.name} is not one of the party.")
    if not creature.in_play:
        raise Refusal(f"{creature.name} is {creature.status}.")
    return act.state.seats[creature.id].character


def refuse_onlookers(act: Act) -> None:
    if not (act.member.referee or any(act.table.viewer.runs(c.id) for c in act.table.party)):
        raise Forbidden("You need a character in the party to do that.")
