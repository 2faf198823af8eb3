"""All text that a command or a form takes has a bound, and holds only what can be kept."""

import importlib
import pkgutil

import pytest
from django import forms
from pydantic import ValidationError

import campaigns
from campaigns.accounts.forms import PlainForm
from campaigns.engine.catalogue import commands_of
from campaigns.engine.execution import CommandRequest
from campaigns.play.api import Joining, NewCampaign, NewSolo
from rules.games import all_games
from rules.refusal import Refusal
from sheets.imports.limits import MAX_BYTES
from tests.campaigns.guards.world import undone
from tests.cast import Person

ODD = ("a\0b", "a\ud800b")
TOO_LONG = "x" * 50_001
# These have a higher limit.
LONGER = {"write_adventure": "x" * 750_001, "edit_adventure": "x" * 750_001}
# Their schemas let anything by, and the command's own code judges it.
FILES = {
    "import_file.file",
    "import_file.text",
    "save_table.lines",
}
PICTURES = {"add_page_picture.picture", "set_card_picture.picture"}
THINGS = {
    "accept_proposal.thing",
    "add_to_library.thing",
    "edit_in_library.thing",
    "propose_for_library.thing",
    "create_card.design",
    "edit_card.design",
    "set_design.design",
    "set_options.options",
}
# It is only compared, never kept or shown.
UNUSED = {"set_options.was"}


def holding(text, schema, parts):
    """Values of the schema's shape, one for each place in it where text may stand."""
    if "$ref" in schema:
        schema = parts[schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", ()):
        yield from holding(text, choice, parts)
    if schema.get("type") == "string" or not schema:
        yield text
    for item in filter(None, [schema.get("items"), *schema.get("prefixItems", ())]):
        yield from ([value] for value in holding(text, item, parts))
    for name, inner in schema.get("properties", {}).items():
        yield from ({name: value} for value in holding(text, inner, parts))
    if inner := schema.get("additionalProperties"):
        yield {text: "1"}
        yield from ({"a": value} for value in holding(text, {} if inner is True else inner, parts))


def is_refused(model, value, text):
    try:
        model.model_validate(value)
    except ValidationError as error:
        return any(
            fault["input"] == text or fault["type"] == "string_unicode" for fault in error.errors()
        )
    return False


def test_every_argument_of_every_command_refuses_odd_and_endless_text():
    models = {c.args: c.name for game in all_games() for c in commands_of(game).values()}
    shared = [(c.name, c.args) for c in commands_of("kiwf").values()]
    named = {*shared, *((name, model) for model, name in models.items())}
    named |= {(model.__name__, model) for model in (CommandRequest, Joining, NewCampaign, NewSolo)}
    let_by, tried = set(), 0
    for name, model in named:
        schema = model.model_json_schema() | {"additionalProperties": False}
        for text in (*ODD, LONGER.get(name, TOO_LONG)):
            for value in holding(text, schema, schema.get("$defs")):
                tried += 1
                if not is_refused(model, value, text):
                    let_by.add(f"{name}.{next(iter(value))}")

    assert let_by - PICTURES == FILES | THINGS | UNUSED
    assert tried > 1000


def test_files_and_things_are_judged_by_their_commands(world):
    def give(place, value):
        name, argument = place.split(".")
        referee = world.cast.referee
        if name == "set_design":
            referee = Person(referee.account, world.homemade.campaign)
        order = world.order_for(commands_of("kiwf")[name]) | {argument: value}
        with undone():
            return referee.do(order.pop("command"), **order)

    for place in FILES | PICTURES:
        plain = place.endswith(("text", "lines"))
        with pytest.raises(Refusal, match="10 MB"):
            give(place, "x" * (MAX_BYTES + 1) if plain else "xxxx" * (MAX_BYTES // 3 + 1))
        for text in ODD:
            if plain:
                assert give(place, f"Name\n{text}\nRope")["entry"]
            else:
                with pytest.raises(Refusal):
                    give(place, text)
    for place in THINGS:
        name = {"design": "name" if "set" in place else "true_name"}.get(
            place.split(".")[1], "name"
        )
        for text in (*ODD, TOO_LONG):
            for value in ({name: text}, {text: 1}):
                with pytest.raises(Refusal) as refused:
                    give(place, value)
                assert refused.value.sentence.isprintable()
                assert len(refused.value.sentence) < 200


def test_every_field_of_every_form_refuses_nul_and_endless_text():
    for found in pkgutil.walk_packages(campaigns.__path__, "campaigns."):
        importlib.import_module(found.name)
    kinds, fields = [PlainForm], []
    for kind in kinds:
        kinds += kind.__subclasses__()
        fields += kind.base_fields.values()

    assert len(fields) > 10
    for field in fields:
        for text in ("a\0b" * 4, TOO_LONG):
            with pytest.raises(forms.ValidationError):
                field.clean(text)
