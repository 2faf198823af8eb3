"""Every shared command, given by everyone at the table. commands.txt holds the answers."""

from campaigns.engine.catalogue import commands_of, shared_commands
from campaigns.engine.execution import execute_command
from campaigns.web.http import status_of
from rules.moves import Who
from rules.refusal import Refusal
from tests.campaigns.guards.world import MISSING, ROLES, undone

# The kind of thing that an argument may name, where that is not the argument's own name.
NAMES = {"id": "key", "copy_of": "key", "cards": "card"} | dict.fromkeys(
    ("to", "target", "teacher", "body", "foe", "source", "removed", "solo", "among", "characters"),
    "character",
)


def outcome(member, order):
    try:
        with undone():
            execute_command(member, order)
    except Refusal as refusal:
        return status_of(refusal), refusal.sentence, refusal.field
    return (200,)


def test_every_shared_command_answers_each_role_as_the_table_says(world, agrees_with):
    members = [world.people[role].member for role in ROLES[:3]]
    rows = [["command", *ROLES[:3]]]
    for name, command in sorted(shared_commands().items()):
        order = world.order_for(command)
        rows.append([name, *(str(outcome(member, order)[0]) for member in members)])

    agrees_with("commands.txt", rows)


def test_no_command_tells_a_player_a_hidden_thing_from_a_missing_one(world):
    player, tried = world.cast.player.member, 0
    for command in commands_of("kiwf").values():
        for name in command.args.model_fields if command.who is not Who.REFEREE else ():
            if name != "thing" and (hidden := world.hidden.get(NAMES.get(name, name))):
                answers = []
                for key in (hidden, MISSING):
                    value = [key] if name in ("cards", "among", "characters") else key
                    answer = outcome(player, world.order_for(command) | {name: value})
                    answers.append(str(answer).replace(key, ""))
                assert answers[0] == answers[1], (command.name, name)
                tried += 1
    assert tried > 100
