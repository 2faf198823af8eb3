"""Who may give the commands that all games share. tests/games judges each game's own moves.

A command is the referee's alone, unless it is named here.
"""

from campaigns.engine.catalogue import commands_of, shared_commands
from campaigns.engine.execution import execute_command
from campaigns.web.http import status_of
from rules.moves import Who
from rules.refusal import Refusal
from tests.campaigns.guards.world import MISSING, ROLES, undone

# Any player may give these.
ANYONE = """
    roll save_roll forget_roll set_dice note attend rename_me propose_for_library
    write_page edit_page restore_version add_page_picture set_page_portrait answer_date
    loot_dead stash_loot split_gold add_pin
"""
# A player may give these for their own character or entry. Another player is forbidden.
OWNER = """
    rename_character remove_character lend_character write_gear write_notes undo
    add_goal edit_goal mark_goal drop_goal tie_goal untie_goal
    add_gold spend_gold pass_gold take_gold buy_card claim_card take_starting_gear
    add_gear edit_gear use_gear drop_gear give_gear put_gear take_gear buy_gear sell_gear
    set_portrait hire_hireling pay_hireling dismiss_hireling
    learn_ritual decline_ritual perform_ritual follow_clue remove_pin
"""
# A player may give these for what they hold. Another player is told that there is no such thing.
HOLDER = """
    use_card study_card attune_card wield_card show_card give_card put_card sell_card lose_hold
    teach_ritual edit_in_library withdraw_proposal bring_character restore_character restore_page
"""
# With 422 the giver was let in, and the command made no sense just then.
LET_IN = {200, 422}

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


def test_every_shared_command_is_open_only_to_those_it_is_meant_for(world):
    members = [world.people[role].member for role in ROLES[:3]]
    wrong = {}
    for name, command in shared_commands().items():
        referee, player, other = (outcome(m, world.order_for(command))[0] for m in members)
        # What the referee does not find, its owner need not.
        owner = referee != 403 and player in {*LET_IN, referee}
        if name in ANYONE.split():
            right = {referee, player, other} <= LET_IN
        elif name in OWNER.split():
            right = owner and other == 403
        elif name in HOLDER.split():
            right = owner and other == 404
        else:
            right = referee != 403 and player == other == 403
        if not right:
            wrong[name] = {"referee": referee, "player": player, "other": other}

    assert wrong == {}
    assert {*(ANYONE + OWNER + HOLDER).split()} <= shared_commands().keys()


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
