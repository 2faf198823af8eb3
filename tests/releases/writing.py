"""Playing a little of everything on an empty server, and keeping every kind of file it makes."""

import json
from functools import partial
from random import Random
from unittest.mock import patch

import pytest

from campaigns.accounts import tokens
from campaigns.archives import export
from campaigns.archives.backups.backup import write_backup
from campaigns.archives.id_mapping import ID
from campaigns.library.designs import design_data
from rules.games import all_games
from sheets.ids import LENGTH, LETTERS
from tests.campaigns.archives.everything import archive_of, everything, written
from tests.cast import make_cast
from tests.factories import PASSWORD, AccountFactory
from tests.games.replay import Replay
from tests.games.search import Press, scout
from tests.releases.interface import public_names
from tests.releases.reading import Reader


def write_release(folder):
    (folder / "games").mkdir(parents=True)
    _write_json(folder / "interface.json", public_names())
    full = everything()
    _keep_campaign(folder / "campaign.zip", full)
    for game in all_games().values():
        _keep_campaign(folder / "games" / f"{game.key}.zip", _in_mid_fight(game))
    _keep_design(folder / "design.json")
    with (folder / "backup.zip").open("wb") as file:
        write_backup(file)

    character = folder / "character.zip"
    character.write_bytes(written(partial(export.write_character, full.wren), full.player))
    importer = Reader(tokens.issue(AccountFactory(), name="Release")).imports(character)
    _write_json(character.with_suffix(".json"), importer.reading())


def _keep_campaign(file, cast):
    """Beside its archive goes how two people get into it in the backup, and what they read."""
    file.write_bytes(archive_of(cast.referee))
    kept = {"id": cast.campaign.id}
    for role, person in (("referee", cast.referee), ("player", cast.player)):
        token = tokens.issue(person.account, name="Release")
        kept[role] = {"handle": person.account.handle, "password": PASSWORD, "token": token}
        kept[role]["reads"] = Reader(token, cast.campaign.id).reading()
    _write_json(file.with_suffix(".json"), kept)


def _write_json(file, value):
    file.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def _keep_design(file):
    game = next(game for game in all_games().values() if game.homemade)
    designs = game.options.type().starters()
    referee = make_cast(game.key).referee
    referee.do("set_design", design=max(map(design_data, designs), key=lambda d: len(str(d))))
    file.write_bytes(referee.get("/builder/export").content)


def _in_mid_fight(game):
    def real_ids(press):
        generator = Random(f"{game.key} {press.serial}")
        return lambda: "".join(generator.choices(LETTERS, k=LENGTH))

    replay = Replay(game, pytest.MonkeyPatch())
    replay.cast.referee.do("rename_campaign", name=game.name)
    with patch.object(Press, "new_ids", real_ids):
        for moment in max(scout(game).moments, key=_fullness).path:
            replay.send(moment.press)
    return replay.cast


def _fullness(moment):
    """Both sides on their feet, something going on, and as many kinds of state as may be."""
    game, table = moment.game, moment.table
    sides = {creature.foe for creature in table.creatures.values() if creature.status == "alive"}
    stored = [game.scene.dump(table.scene)]
    stored += [game.sheet.dump(creature.sheet) for creature in table.creatures.values()]
    busy = table.scene != game.scene.type()
    return len(sides), busy, len(set(_filled(stored))), -len(moment.path)


def _filled(value, path=()):
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _filled(part, (*path, "ID" if ID.fullmatch(key) else key))
    elif isinstance(value, list):
        for part in value:
            yield from _filled(part, path)
    elif value:
        yield path
