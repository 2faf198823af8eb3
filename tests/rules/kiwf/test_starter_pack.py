"""The starter pack is whole, and every shelf can be put into a form."""

import tomllib
from dataclasses import fields, is_dataclass
from importlib.resources import files
from typing import get_args, get_type_hints

import pytest

from rules.games.kiwf import GAME
from rules.games.kiwf.library import ABILITIES, CLASSES, MONSTERS, RACES, WEAPONS
from rules.shelves import FieldSpec

SHELVES = {shelf.key: shelf for shelf in GAME.shelves}


def asked(thing):
    """Every field at any depth, as (the dataclass holding it, its FieldSpec, its value)."""
    hints = get_type_hints(type(thing), include_extras=True)
    for field in fields(thing):
        (ask,) = (extra for extra in get_args(hints[field.name]) if isinstance(extra, FieldSpec))
        value = getattr(thing, field.name)
        for item in value if isinstance(value, tuple) else (value,):
            yield thing, ask, item
            if is_dataclass(item):
                yield from asked(item)


def within(written, loaded):
    if isinstance(written, dict):
        return all(key in loaded and within(value, loaded[key]) for key, value in written.items())
    if isinstance(written, list):
        return all(within(*pair) for pair in zip(written, loaded, strict=True))
    return written == loaded


def test_there_is_enough_to_play_tonight():
    assert len(RACES.starters()) >= 6
    assert len(CLASSES.starters()) >= 6
    assert all(len(each.choices) >= 8 for each in CLASSES.starters().values())
    monsters = [monster for monster in MONSTERS.starters().values() if not monster.trap]
    assert len(monsters) >= 25
    assert {monster.level for monster in monsters} == set(range(1, 11))


@pytest.mark.parametrize("key", SHELVES)
def test_no_misspelt_field_is_silently_dropped(key):
    text = (files("rules.games.kiwf") / "starter" / f"{key}.toml").read_text(encoding="utf-8")
    shelf = SHELVES[key]
    for name, written in tomllib.loads(text).items():
        thing = shelf.starters()[name]
        assert within(written, shelf.codec.dump(thing)), name
        assert shelf.summary(thing)


@pytest.mark.parametrize("key", SHELVES)
def test_every_reference_leads_somewhere(key):
    for thing in SHELVES[key].starters().values():
        for holder, ask, value in asked(thing):
            assert not ask.shelf or not value or value in SHELVES[ask.shelf].starters(), thing
            assert not ask.when or hasattr(holder, ask.when[0])


def test_every_starter_ability_can_be_come_by():
    origins = [*RACES.starters().values(), *CLASSES.starters().values()]
    named = {value for o in origins for _, ask, value in asked(o) if ask.shelf == "abilities"}
    assert named - {""} == set(ABILITIES.starters())


def test_the_rules_page_marks_rulings_and_options_and_gives_credit():
    sources = {rule.source for chapter in GAME.chapters for rule in chapter.rules}
    assert sources == {"published", "ruling", "option", "ours"}
    assert "killitwithfirerpg.blogspot.com" in GAME.credit


def test_a_new_weapon_starts_as_an_attack():
    weapon = WEAPONS.codec.load({"name": "Flail", **dict(WEAPONS.initial)})
    assert WEAPONS.summary(weapon) == "Melee against Dodge; 1d6 damage."
