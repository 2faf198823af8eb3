"""Gear as rows: through the API, the piles and the shop, undo, and from release 0.1.0."""

import io
import json

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.archives.commands.archive_import import restore_archive
from campaigns.engine.packs import MAX_CHARACTERS
from campaigns.gear.selectors import MAX_LISTED, gear_facts, gear_list
from campaigns.models import Change
from campaigns.treasure.selectors.encumbrance import weigh
from campaigns.treasure.selectors.loot import loot_pile, stash
from campaigns.treasure.selectors.shop import shop_view
from rules.refusal import Forbidden, NotFound, Refusal, Stale, version_of
from sheets.models import Character
from tests.caches import forget_everything
from tests.campaigns.api.scripts import Script, refusal
from tests.campaigns.archives.everything import archive_of, repacked, with_last_row
from tests.campaigns.treasure.party import Party
from tests.cast import Person

OLD_TEXT = "- Six candles\n\nRope, 10 lb\na bit of string, knotted twice, do not ask\nSalt, 2 nails"
OLD_ROWS = [
    *(("candles", 6), ("Rope", 1), ("a bit of string, knotted twice, do not ask", 1)),
    *(("Salt", 1), ("nails", 2)),
]


@pytest.fixture
def party(cast):
    party = Party(cast)
    party.torches = add(party, "3 torches, 1 lb each")
    return party


def add(party, name, **details):
    return party.sam.do("add_gear", character=party.brannoc, name=name, **details)["gear"]


def carried(person, character):
    return [(row.name, row.count) for row in gear_facts(person.viewer, character)]


def piled(pile):
    return [(row.name, row.count) for row in pile.gear] if pile else []


def test_a_script_adds_uses_and_gives_by_count(party):
    sam = Script(party.sam)
    oil = sam.do("add_gear", character=party.brannoc, name="Oil", count=5, weight=0.5)["gear"]

    assert sam.do("use_gear", gear=oil)["left"] == 4
    theirs = sam.do("give_gear", gear=oil, count=3, to=party.wren)["gear"]

    blank = {"gold": 0, "note": ""}
    assert sam.read(f"characters/{party.brannoc}/inventory") == [
        {"id": party.torches, "name": "torches", "count": 3, "weight": 1, **blank},
        {"id": oil, "name": "Oil", "count": 1, "weight": 0.5, **blank},
    ]
    assert sam.read(f"characters/{party.wren}/inventory") == [
        {"id": theirs, "name": "Oil", "count": 3, "weight": 0.5, **blank}
    ]
    assert sam.read(f"characters/{party.brannoc}")["gear"] == "3 torches, 1 lb each\nOil, 0.5 lb"


def test_the_log_says_how_many_of_how_many(party):
    party.sam.do("use_gear", gear=party.torches)
    party.sam.do("give_gear", gear=party.torches, to=party.wren)
    party.sam.do("drop_gear", gear=add(party, "Chalk", count=2), count=2)
    assert party.noor.log()[-5:] == [
        "Brannoc packs 3 torches.",
        "Brannoc uses up 1 of 3 torches.",
        "Brannoc gives 1 of 2 torches to Wren.",
        "Brannoc packs Chalk ×2.",
        "Brannoc drops Chalk ×2.",
    ]


def test_a_pasted_list_is_one_entry_and_joins_what_is_there(party):
    before = len(party.sam.log())
    assert add(party, "- A torch\n\n- Rope, 10 lb\r\n- Candles: 6") == party.torches
    assert carried(party.sam, party.brannoc) == [("torches", 4), ("Rope", 1), ("Candles", 6)]
    assert len(party.sam.log()) == before + 1


def test_a_name_that_comes_with_a_count_is_taken_as_it_is(party):
    add(party, "3 wishes, =1+1 <b>", count=1)
    text = party.sam.facts(party.brannoc).gear
    party.sam.do("write_gear", character=party.brannoc, text=f"{text}\nLamp")
    assert carried(party.sam, party.brannoc)[1:] == [("3 wishes, =1+1 <b>", 1), ("Lamp", 1)]


@pytest.mark.parametrize(
    ("command", "args", "said"),
    [
        ("use_gear", {"count": 4}, "There are only 3"),
        ("use_gear", {"count": 0}, "Count"),
        ("drop_gear", {"count": -1}, "Count"),
        ("edit_gear", {"weight": "heavy"}, "Weight"),
        ("edit_gear", {"weight": -1}, "Weight"),
        ("edit_gear", {"weight": "nan"}, "Weight"),
        ("edit_gear", {"name": " "}, "Name"),
    ],
)
def test_what_makes_no_sense_is_refused_and_nothing_changes(party, command, args, said):
    assert said in refusal(Script(party.sam).send(command, gear=party.torches, **args), 422)
    assert carried(party.sam, party.brannoc) == [("torches", 3)]


def test_the_last_one_is_used_only_once(party):
    rope = add(party, "Rope")
    party.sam.do("use_gear", gear=rope)
    with pytest.raises(NotFound, match="no longer there"):
        party.referee.do("use_gear", gear=rope)


def test_only_whoever_runs_a_character_takes_their_gear(party):
    with pytest.raises(Forbidden):
        party.noor.do("give_gear", gear=party.torches, to=party.wren)
    with pytest.raises(NotFound):
        party.noor.do("take_gear", gear=party.torches, character=party.wren)
    with pytest.raises(Refusal, match="Brannoc’s already"):
        party.sam.do("give_gear", gear=party.torches, to=party.brannoc)
    [row] = gear_list(party.noor.viewer, party.brannoc).rows
    assert (row.name, row.count, row.about, row.edit, row.controls) == (
        ("Torches", "×3", "3 lb", None, ())
    )


def test_a_row_is_edited_in_the_units_that_people_type(party):
    began = version_of("3 torches, 1 lb each")
    party.sam.do("edit_gear", gear=party.torches, weight="1/2", note="Damp", version=began)
    [row] = gear_facts(party.sam.viewer, party.brannoc)
    assert (row.id, row.count, row.weight, row.note) == (party.torches, 3, 0.5, "Damp")
    with pytest.raises(Stale):
        party.referee.do("edit_gear", gear=party.torches, count=9, version=began)


def test_a_weight_that_was_read_from_a_name_can_be_cleared(party):
    party.sam.do("edit_gear", gear=add(party, "5 lb of feathers"), weight="")
    assert gear_facts(party.sam.viewer, party.brannoc)[-1].weight == 0


@pytest.mark.parametrize("typed", ["", "  ", "-", "\u200b"])
def test_adding_nothing_is_refused(party, typed):
    with pytest.raises(Refusal, match=r"Name (a thing|cannot be empty|is needed)"):
        add(party, typed)


def test_the_log_tells_what_a_player_says_that_a_thing_is_worth(party):
    add(party, "2 pebbles, 900 gold each")
    assert party.noor.log()[-1] == "Brannoc packs 2 pebbles (worth 1,800 gold)."


def test_each_row_is_undone_by_itself(party):
    used = party.sam.do("use_gear", gear=party.torches, count=3)["entry"]
    rope = party.sam.do("add_gear", character=party.brannoc, name="Rope")["entry"]
    add(party, "Lamp")

    party.sam.do("undo", entry=used)
    undone = party.sam.do("undo", entry=rope)["entry"]
    assert carried(party.sam, party.brannoc) == [("torches", 3), ("Lamp", 1)]
    party.sam.do("undo", entry=undone)
    assert sorted(carried(party.sam, party.brannoc)) == [("Lamp", 1), ("Rope", 1), ("torches", 3)]


def test_a_gift_that_has_been_used_cannot_be_taken_back(party):
    gift = party.sam.do("give_gear", gear=party.torches, to=party.wren)
    party.noor.do("use_gear", gear=gift["gear"])
    with pytest.raises(Refusal, match="undo it first"):
        party.sam.do("undo", entry=gift["entry"])


def test_a_foes_gear_is_the_referees_secret(party):
    foe = party.foe(hidden=True)
    keys = party.referee.do("add_gear", character=foe, name="9 keys")["gear"]
    party.referee.do("give_gear", gear=keys, count=2, to=party.wren)
    party.referee.do("give_gear", gear=party.torches, to=foe)
    party.referee.do("reveal_foe", character=foe)
    party.referee.do("put_gear", gear=keys, place="loot")

    told = party.sam.log()
    assert told[-4:-2] == ["Wren receives 2 keys.", "Brannoc no longer has torches."]
    assert told[-1] == "Into the loot pile: keys."
    refusal(Script(party.sam).get(f"characters/{foe}/inventory"), 404)
    with pytest.raises(NotFound, match="no longer there"):
        party.sam.do("use_gear", gear=keys)


def test_gear_goes_through_the_stash_to_a_friend(party):
    stashed = party.sam.do("put_gear", gear=party.torches, count=2)["gear"]
    party.noor.do("take_gear", gear=stashed, character=party.wren)
    assert piled(stash(party.sam.viewer)) == [("Torches", "×1")]
    assert gear_facts(party.noor.viewer, party.wren)[0].weight == 1
    with pytest.raises(Refusal, match="only one"):
        party.sam.do("take_gear", gear=stashed, count=2, character=party.brannoc)


def test_the_loot_holds_found_gear_and_that_of_the_dead(party):
    party.referee.do("deal_gear", name="Silver cup, 30 gold\n2 torches")
    party.sam.do("add_gold", character=party.brannoc, amount=5)
    party.referee.do("declare_dead", character=party.brannoc)
    plain = party.noor.do("loot_dead", body=party.brannoc)["entry"]
    assert carried(party.noor, party.brannoc) == [("torches", 3)]
    party.noor.do("undo", entry=plain)
    party.noor.do("loot_dead", body=party.brannoc, gear=True)
    assert carried(party.noor, party.brannoc) == []
    assert piled(loot_pile(party.noor.viewer)) == [("Silver cup", ""), ("Torches", "×5")]
    party.noor.do("stash_loot")
    assert (loot_pile(party.noor.viewer), len(stash(party.noor.viewer).gear)) == (None, 2)


@pytest.fixture
def wares(party):
    party.referee.do("stock_general_store")
    party.referee.do("set_shop", open=True)
    party.sam.do("add_gold", character=party.brannoc, amount=10)
    return {card.name: card.id for card in shop_view(party.sam.viewer).wares}


def test_everyday_wares_are_bought_and_sold_by_count(party, wares):
    buying = {"character": party.brannoc, "card": wares["Torches, six"]}
    assert party.sam.do("buy_gear", count=4, price=1, **buying)["gear"] == party.torches
    assert (carried(party.sam, party.brannoc), party.gold()[0]) == ([("torches", 27)], 6)
    with pytest.raises(Refusal, match="×7 costs 7 gold, and Brannoc has 6"):
        party.sam.do("buy_gear", count=7, **buying)

    with pytest.raises(Refusal, match="will pay nothing for 11 of 27"):
        party.sam.do("sell_gear", gear=party.torches, count=11)
    with pytest.raises(Refusal, match="now pays 50%"):
        party.sam.do("sell_gear", gear=party.torches, count=24, rate=100)
    assert party.sam.do("sell_gear", gear=party.torches, count=24)["price"] == 2
    assert (carried(party.sam, party.brannoc), party.gold()[0]) == ([("torches", 3)], 8)


def test_typed_gear_sells_for_what_the_shop_asks_for_the_like(party, wares):
    assert party.sam.do("sell_gear", gear=add(party, "2 lanterns"))["price"] == 4


def test_a_card_with_more_to_it_is_not_sold_as_gear(party, wares):
    party.referee.do("edit_card", card=wares["Mule"], secret="A prince.")
    with pytest.raises(Refusal, match="sold as a card"):
        party.sam.do("buy_gear", character=party.brannoc, card=wares["Mule"])


def test_the_load_follows_the_count(party):
    party.referee.do("set_encumbrance", on=True)
    add(party, "Dagger, 1/2 lb\nAnvil, 20 kg")
    party.sam.do("use_gear", gear=party.torches)
    viewer = party.sam.viewer
    assert weigh(viewer.state, viewer.table, party.brannoc).gear == 46.6


def test_a_full_pack_takes_no_more_and_lists_all_it_has(party):
    lines = [f"Thing no{number:04} of theirs" for number in range(MAX_CHARACTERS // 23)]
    party.sam.do("write_gear", character=party.brannoc, text="\n".join(lines))
    with pytest.raises(Refusal, match="at most 20,000 characters"):
        add(party, "One more thing that is far too long to fit")
    listed = gear_list(party.sam.viewer, party.brannoc)
    assert (len(listed.rows), listed.unlisted.split("\n")) == (MAX_LISTED, lines[MAX_LISTED:])


@pytest.fixture
def old(party):
    """Wren's gear and the entry that wrote it, as release 0.1.0 stored them."""
    entry = party.noor.do("write_gear", character=party.wren, text="Any")["entry"]
    Change.objects.filter(entry=entry).delete()
    where = {"model": "sheets.character", "row": party.wren, "field": "gear"}
    Change.objects.create(entry_id=entry, images=["", OLD_TEXT], **where)
    Character.objects.filter(id=party.wren).update(gear=OLD_TEXT)
    forget_everything()
    return entry


def test_an_old_text_is_rows_and_its_entry_still_undoes(party, old):
    assert carried(party.noor, party.wren) == OLD_ROWS
    blow = party.referee.do("damage", character=party.wren, amount=1)["entry"]
    candles = gear_facts(party.noor.viewer, party.wren)[0].id
    used = party.noor.do("use_gear", gear=candles)["entry"]
    assert gear_facts(party.noor.viewer, party.wren)[0].id == candles
    assert carried(party.noor, party.wren) == [("candles", 5), *OLD_ROWS[1:]]

    party.referee.do("undo", entry=blow)
    party.noor.do("undo", entry=used)
    assert party.noor.facts(party.wren).gear == OLD_TEXT
    undone = party.noor.do("undo", entry=old)["entry"]
    assert carried(party.noor, party.wren) == []
    party.noor.do("undo", entry=undone)
    assert carried(party.noor, party.wren) == OLD_ROWS


def test_a_row_is_not_restored_into_an_old_text(party, old):
    entries = [party.noor.do("add_gear", character=party.wren, name=n)["entry"] for n in "AB"]
    undone, _ = (party.noor.do("undo", entry=entry)["entry"] for entry in entries[::-1])
    with pytest.raises(Refusal, match="cannot be restored yet"):
        party.noor.do("undo", entry=undone)


def test_rows_piles_and_old_texts_travel_in_an_archive(party, old):
    party.sam.do("put_gear", gear=party.torches)
    member = restore_archive(io.BytesIO(archive_of(party.referee)), party.referee.account)
    copy = Person(member.account, member.campaign)
    brannoc, wren = copy.viewer.table.creatures
    assert (carried(copy, brannoc), carried(copy, wren)) == ([("torches", 2)], OLD_ROWS)
    assert piled(stash(copy.viewer)) == [("Torches", "×1")]
    copy.do("undo", entry=member.campaign.entries.get(command="put_gear").id)
    assert (carried(copy, brannoc), stash(copy.viewer)) == ([("torches", 3)], None)


@pytest.mark.parametrize("row", [{"name": "Rope", "count": 0}, {"name": ""}, [], "Rope"])
def test_an_archive_with_a_senseless_row_is_refused(party, row):
    data = archive_of(party.referee)
    in_a_sheet = with_last_row(data, "characters.jsonl", gear={"a": row})
    in_a_change = with_last_row(data, "changes.jsonl", images=[None, row])
    for spoiled in (in_a_sheet, in_a_change):
        with pytest.raises(Refusal, match="damaged"):
            restore_archive(io.BytesIO(spoiled), party.referee.account)


def test_an_archive_from_before_the_piles_held_gear_opens(party):
    def as_it_was(line):
        return json.dumps({k: v for k, v in json.loads(line).items() if "_gear" not in k}).encode()

    data = repacked(archive_of(party.referee), "deck.jsonl", as_it_was)
    member = restore_archive(io.BytesIO(data), party.referee.account)
    assert stash(Person(member.account, member.campaign).viewer) is None


def test_the_migration_keeps_any_text(transactional_db):
    texts = ["", OLD_TEXT, "3", '"Quoted" \\ {} 🐉', "null", "{}"]
    migration = MigrationExecutor(connection).loader.get_migration("sheets", "0002_gear_rows")
    before = MigrationExecutor(connection).loader.project_state(("sheets", "0001_initial"))
    model = before.apps.get_model("sheets", "Character")
    now = apps.get_model("sheets", "Character")._meta.get_field("gear")
    with connection.schema_editor() as editor:
        editor.alter_field(Character, now, model._meta.get_field("gear"))
    keys = [model.objects.create(name="Old", sheet={}, gear=text).id for text in texts]

    with connection.schema_editor() as editor:
        for operation in migration.operations[:2]:
            after = before.clone()
            operation.state_forwards("sheets", after)
            operation.database_forwards("sheets", editor, before, after)
            before = after

    assert [Character.objects.get(id=key).gear for key in keys] == texts
