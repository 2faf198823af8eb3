from base64 import b64encode
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.accounts.commands.membership import join, open_campaign
from campaigns.importer import commands
from campaigns.importer.kinds import Source
from campaigns.importer.previews import preview
from campaigns.library.selectors.random_tables import all_tables
from rules.games import all_games
from rules.refusal import Forbidden, NotFound, Refusal
from sheets.imports.files import read_file
from sheets.imports.kinds import read_as
from sheets.models import Card, Picture
from tests.cast import Person, make_cast
from tests.sheets.imports.files import sample

AWKWARD = ["Salt & Ash / #2?", "=1+1", "<b>", "🔥", "竜の剣"]
CURSED = {
    "true_name": "Widowmaker",
    "properties": [{"name": "Heavy", "shows": "hidden", "part": "curse", "armor_dice": 1}],
    "curse": {"cure": "Bury it."},
}


def bring(person, kind, name):
    return person.do("import_file", kind=kind, file=b64encode(sample(name)).decode())


def deck(person):
    return Card.objects.filter(deck=person.campaign.deck_id, removed=False)


def exported(person, kind):
    return person.get(f"/import/{kind}.csv").content


def second_table(cast, game="kiwf"):
    account = cast.referee.account
    return Person(account, open_campaign(account, name="Second", game=game).campaign)


def prepare(referee):
    for name in AWKWARD:
        referee.do("create_card", kind="item", name=name, gold=5, weight=1.125, design=CURSED)
        referee.do("create_card", kind="ritual", name=name, text="-1\n+2", secret="@home")
        referee.do("add_to_library", shelf="monsters", thing={"name": name, "keywords": ["a, b"]})
        referee.do("save_table", name=name, lines=f"1-2: {name}\n3: +1 sword")


def test_an_import_is_one_secret_entry_that_can_be_undone(cast):
    before, log = deck(cast.referee).count(), cast.player.log()
    answer = bring(cast.referee, "items", "items-excel-de.csv")
    sword = deck(cast.referee).get(name="Épée of the Marsh")
    assert (answer["added"], sword.kind, sword.gold, sword.weight) == (3, "item", 1500, 3)
    assert cast.player.log() == log
    cast.referee.do("undo", entry=answer["entry"])
    assert deck(cast.referee).count() == before


def test_one_bad_row_imports_nothing(cast):
    before = deck(cast.referee).count()
    with pytest.raises(Refusal, match=r"Nothing was imported\. Row 3: Its text is over"):
        cast.referee.do("import_file", kind="items", text=f"Name,Text\nRope,A\nPot,{'x' * 20_001}")
    assert deck(cast.referee).count() == before


def test_rows_are_written_in_bulk(cast):
    with CaptureQueriesContext(connection) as queries:
        answer = cast.referee.do("import_file", kind="rituals", text="Chant\n" * 1000)
    assert answer["added"] == deck(cast.referee).filter(name="Chant").count() == 1000
    assert len(queries) < 50


def test_monsters_reach_the_shelf_once_and_a_changed_one_is_numbered(cast):
    bring(cast.referee, "monsters", "monsters.csv")
    with pytest.raises(Refusal, match="already has those monsters"):
        bring(cast.referee, "monsters", "monsters.csv")
    cast.referee.do("import_file", kind="monsters", text="Name,HD\nÉlan,9")
    shelf = {m.name: m.hit_dice for m in cast.referee.viewer.table.library["monsters"].values()}
    assert (shelf["Élan"], shelf["Élan (2)"]) == (2, 9)


def test_a_game_without_monsters_offers_none(db, monkeypatch):
    game = replace(all_games()["roll-and-read"], shelves=(), bestiary=None)
    monkeypatch.setitem(all_games(), game.key, game)
    referee = make_cast(game.key).referee
    assert "Monsters" not in referee.page("/import")
    assert referee.get("/import/monsters.csv").status_code == 404
    with pytest.raises(NotFound, match="keeps no monsters"):
        read_as("monsters", read_file(sample("monsters.csv")), game, {}, "")


def test_a_light_games_monsters_are_previewed_and_exported_whole(db):
    referee = make_cast("skill-stamina-luck").referee
    text = "Orc\nSKILL 7 STAMINA 8"
    shown = preview(referee.viewer, None, Source(text.encode(), {}, ""))
    assert shown.things[0].facts == "How many 1 · Skill 7 · Stamina 8"

    referee.do("import_file", kind=shown.kind, text=text)
    exported = referee.get("/import/monsters.csv").content.decode("utf-8-sig")
    assert "Orc" in exported
    with pytest.raises(Refusal, match="already has those monsters"):
        referee.do("import_file", kind="monsters", text=exported)


def test_a_cards_numbers_cross_between_light_games_and_no_further(db):
    cast = make_cast("xd20")
    cast.referee.do("add_starter_cards", cards=["lucky_penny"])
    for game, numbers in (("one-sheet", [1, -1]), ("kiwf", [None, None])):
        other = second_table(cast, game)
        other.do("copy_from_campaign", source=cast.campaign.id, kinds=["items"])
        assert [one.get("by") for one in deck(other).get().design["properties"]] == numbers


def test_an_imported_loop_is_refused(cast):
    text = "Table,Result\nA,[table: B]\nB,[table: A]"
    with pytest.raises(Refusal, match="That is a loop"):
        cast.referee.do("import_file", kind="tables", text=text)


def test_every_export_imports_to_the_same(cast):
    prepare(cast.referee)
    other = second_table(cast)
    deck(other).delete()
    for kind in ("items", "rituals", "monsters", "tables"):
        data = exported(cast.referee, kind)
        answer = other.do("import_file", kind=kind, file=b64encode(data).decode())
        assert answer["problems"] == []
        assert sorted(exported(other, kind).splitlines()) == sorted(data.splitlines())
    [heavy] = deck(other).get(kind="item", name="=1+1").design["properties"]
    assert (heavy["shows"], heavy["armor_dice"], len(heavy["id"])) == ("hidden", 1, 12)


def test_copies_are_independent_and_made_once(cast):
    prepare(cast.referee)
    picture = Picture.objects.create(deck_id=cast.campaign.deck_id, webp=b"x", width=1, height=1)
    deck(cast.referee).filter(name="🔥", kind="item").update(picture=picture)
    other = second_table(cast)
    assert other.do("copy_from_campaign", source=cast.campaign.id)["added"] == 4 * len(AWKWARD)
    assert deck(other).get(name="🔥", kind="item").picture.deck_id == other.campaign.deck_id
    with pytest.raises(Refusal, match="nothing of that kind that is not here"):
        other.do("copy_from_campaign", source=cast.campaign.id)

    before = [exported(cast.referee, kind) for kind in ("items", "tables")]
    other.do("edit_card", card=deck(other).get(name="<b>", kind="item").id, text="Changed")
    other.do("save_table", table="<b>", lines="Changed")
    assert [exported(cast.referee, kind) for kind in ("items", "tables")] == before


def test_many_pictures_are_copied_in_parts(cast, monkeypatch):
    monkeypatch.setattr("campaigns.importer.merge.MAX_PICTURE_BYTES", 2)
    bytes_of = {"deck_id": cast.campaign.deck_id, "webp": b"x", "width": 1, "height": 1}
    cast.referee.do("import_file", kind="items", text="Name,Gold\nAxe,1\nBow,1\nCap,1")
    for card in deck(cast.referee):
        deck(cast.referee).filter(id=card.id).update(picture=Picture.objects.create(**bytes_of))
    other = second_table(cast)

    assert other.do("copy_from_campaign", source=cast.campaign.id)["added"] == 2
    assert other.log()[-1].endswith("Copy again for the 1 card with pictures still left.")
    assert other.do("copy_from_campaign", source=cast.campaign.id)["added"] == 1
    assert deck(other).exclude(picture=None).count() == 3


def test_cards_and_tables_cross_games_but_monsters_do_not(cast):
    prepare(cast.referee)
    other = second_table(cast, "roll-and-read")
    other.do("copy_from_campaign", source=cast.campaign.id)
    assert "cannot be used in" in other.log()[-1]
    assert deck(other).get(name="<b>", kind="item").design["true_name"] == "Widowmaker"
    assert "<b>" in [table.name for table in all_tables(other.viewer).values()]


def test_only_a_referee_of_both_campaigns_can_copy(cast):
    theirs = make_cast(name="Theirs")
    join(theirs.campaign, cast.referee.account, name="Guest")
    assert "Theirs" not in cast.referee.page("/import")
    for source in (theirs.campaign.id, cast.campaign.id, "unknown"):
        with pytest.raises(NotFound):
            cast.referee.do("copy_from_campaign", source=source)


def test_players_can_neither_import_nor_export(cast):
    for person in (cast.player, cast.outsider):
        assert person.get("/import").status_code == 404
        assert person.get("/import/items.csv").status_code == 404
    with pytest.raises(Forbidden):
        bring(cast.player, "items", "items-clean.csv")


def post(person, **fields):
    return person.client.post(f"{person.root}/import", fields)


def test_the_page_saves_nothing_but_what_it_previewed(cast):
    before = deck(cast.referee).count()
    page = post(cast.referee, kind="items", text="Name,Cost\n<i>Rope,lots").text
    assert "&lt;i&gt;Rope" in page
    assert "Row 2: “lots” is not a number" in page
    mark = page.partition('name="confirm" value="')[2].partition('"')[0]
    assert post(cast.referee, kind="items", text="Other", confirm=mark).status_code == 200
    assert deck(cast.referee).count() == before
    for _ in range(2):
        post(cast.referee, kind="items", text="Name,Cost\n<i>Rope,lots", confirm=mark, key="once")
    assert deck(cast.referee).count() == before + 1


def test_the_page_refuses_a_file_that_is_too_large_and_keeps_the_paste(cast):
    large = SimpleUploadedFile("large.csv", b"x" * 10_485_761)
    response = post(cast.referee, kind="items", text="Rope", file=large)
    assert (response.status_code, "over 10 MB" in response.text) == (422, True)
    assert "Rope</textarea>" in response.text


def test_a_table_without_a_name_takes_that_of_its_file(cast):
    file = SimpleUploadedFile("crypt_encounters.csv", sample("table-pipes.csv"))
    assert "<h3>Crypt encounters</h3>" in post(cast.referee, kind="tables", file=file).text


def test_the_page_copies(cast):
    cast.referee.do("save_table", name="Omens", lines="A crow")
    other = second_table(cast)
    done = post(other, source=cast.campaign.id, kinds=["tables"])
    assert "from The Salt Road" in other.client.get(done.url).text
    assert post(other, source=cast.campaign.id, kinds=["tables"]).status_code == 422


def test_a_bestiary_of_760(cast):
    text = "Name,HD\n" + "".join(f"Beast {n},2\n" for n in range(760))
    assert cast.referee.do("import_file", kind="monsters", text=text)["added"] == 760


def test_what_changed_while_the_file_was_read_is_taken_into_account(cast, monkeypatch):
    addition = commands._addition

    def then_another_referee_writes(*args):
        made = addition(*args)
        monkeypatch.undo()
        cast.referee.do("save_table", name="Omens", lines="A crow")
        return made

    monkeypatch.setattr(commands, "_addition", then_another_referee_writes)
    cast.referee.do("import_file", kind="tables", text="A hare", name="Omens")

    assert {"Omens", "Omens (2)"} <= {t.name for t in all_tables(cast.referee.viewer).values()}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Price\nRope,1", "Read as items, since it has “Price” in it."),
        ("# Crypt\n## 1. Gate\nShut.\n## 2. Hall\nDark.", "an adventure, since it has 2 numbered"),
        ("Rope\nLamp", "Does this hold random tables or items?"),
    ],
)
def test_the_page_says_what_it_takes_a_file_for(cast, text, said):
    assert said in post(cast.referee, text=text).text


def test_the_page_imports_nothing_as_a_kind_that_it_did_not_preview(cast):
    page = post(cast.referee, text="Name,Price\nRope,1").text
    mark = page.partition('name="confirm" value="')[2].partition('"')[0]
    again = post(cast.referee, kind="rituals", text="Name,Price\nRope,1", confirm=mark)
    assert ("Import 1 ritual" in again.text, deck(cast.referee).filter(name="Rope").count()) == (
        True,
        0,
    )


def test_a_property_that_names_what_the_game_lacks_is_pointed_out(db):
    cast = make_cast("cairn")
    for name, changes in (("Ring", "WIL"), ("Penny", "All rolls")):
        design = {"properties": [{"name": "Charm", "changes": changes, "by": 1}]}
        cast.referee.do("create_card", kind="item", name=name, design=design)
    other, file = second_table(cast, "xd20"), b64encode(exported(cast.referee, "items")).decode()

    imported = other.do("import_file", kind="items", file=file)
    (problem,) = imported["problems"]
    assert problem.startswith("Ring: A number on it does nothing until you edit it. A property can")
    assert cast.referee.do("import_file", kind="items", file=file)["problems"] == []
    other.do("undo", entry=imported["entry"])
    other.do("copy_from_campaign", source=cast.campaign.id, kinds=["items"])
    assert other.log()[-1].endswith("Edit Ring: a property names what this game lacks.")
