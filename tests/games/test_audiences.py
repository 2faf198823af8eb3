"""Whoever a roll is kept from, it does what its entry says, and costs what it costs in the open."""

import re
from dataclasses import replace

from campaigns.engine.execution import execute_command
from campaigns.models import Audience
from campaigns.models.log import LOG_LINES
from rules.dice.source import Dice
from tests.games.controls import Loaded
from tests.games.replay import Replay


def rolls_in(moments):
    return [m for m in moments if m.game.moves_by_name[m.press.command].roll]


def marks(game, table):
    """Every number on every sheet, with who is standing, their gold and the time."""
    return table.clock, {
        key: (creature.status, creature.gold, dict(game.values(table, creature)))
        for key, creature in table.creatures.items()
    }


def test_a_private_roll_tells_and_marks_what_an_open_one_does(game, walk):
    for moment in rolls_in(walk.moments):
        press, openly = moment.press, moment.outcome
        table = moment.parent.table_for(referee=press.referee)
        table = replace(table, private=True, new_id=press.new_ids())

        private = game.moves_by_name[press.command](table, moment.args, Dice(Loaded(press.serial)))

        assert marks(game, private.table) == marks(game, openly.table), press
        assert private.table.charges_used == openly.table.charges_used, press
        assert private.answer == openly.answer, press
        # An open roll reveals a hidden foe, which may then be lettered anew.
        if "name" not in moment.changed:
            assert {b.text for b in private.lines} <= {b.text for b in openly.lines}, press


def test_harm_that_is_told_is_marked(game, walk):
    for moment in walk.moments:
        told = " ".join(line.text for line in moment.outcome.lines)
        before, after = moment.parent.table.creatures.values(), moment.table.creatures
        if "undoes the harm of the last" in told:
            continue
        for name in {creature.name for creature in before}:
            hurt = re.search(rf"(^|\. ){re.escape(name)} (is hurt|(loses|takes) [1-9])", told)
            if hurt and not re.search(rf"leave [^.]*{re.escape(name)}[^.]* none the worse", told):
                assert any(after.get(c.id) != c for c in before if c.name == name), told


def test_each_roll_is_stored_alike_for_every_audience(db, game, walk, monkeypatch):
    replay = Replay(game, monkeypatch)
    referee, rolls = replay.members[True], rolls_in(walk.reached.values())

    def visit(moment):
        for audience in (Audience.PRIVATE, Audience.BLIND, Audience.SECRET):
            member = referee if audience == Audience.SECRET else None
            entry = replay.send(moment.press, member, audience=audience)
            told = {line.text for line in LOG_LINES.validate_python(entry.beats)}
            assert marks(game, replay.table()) == marks(game, moment.table), moment.press
            assert told <= {line.text for line in moment.outcome.lines}, moment.press
            execute_command(referee, {"command": "undo", "entry": entry.id})

    assert rolls
    replay.each(walk.start, rolls, visit)
