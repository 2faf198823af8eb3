import pytest

from campaigns.engine.selectors.log import log_page
from campaigns.library.selectors.random_tables import all_tables
from campaigns.library.shelves import starter_rows
from campaigns.models import Shelved
from rules.games import all_games
from rules.refusal import Forbidden, Refusal, Stale
from sheets.models import Card, Deck
from tests.cast import make_cast


def write(cast, name, lines, **more):
    return cast.referee.do("save_table", name=name, lines=lines, **more)


def kept(cast, key):
    return all_tables(cast.referee.viewer)[key]


def loot(cast):
    deck = Deck.objects.get(id=cast.campaign.deck_id)
    return deck.loot_gold, list(deck.cards.filter(place="loot", removed=False))


def test_real_dice_are_taken_in_reading_order(cast):
    write(cast, "Below", "1-40 Rats\n41-95 2d6 goblins\n96-00 The sexton")
    answer = cast.referee.do("roll_table", table="below", faces=[50, 3, 4])
    assert (answer["total"], answer["result"]) == (50, "7 (2d6) goblins")
    assert cast.player.log()[-1] == "Below: 7 (2d6) goblins"


def test_gold_and_cards_go_to_a_character_and_undo_takes_them_back(cast):
    wren = cast.player.create("Wren")
    lamp = cast.referee.do("create_card", kind="item", name="Odd lamp", secret="Haunted")["card"]
    write(cast, "Chest", "[gold: 12], [card: odd lamp] and [card: Ruby, 50 gold]")
    entry = cast.referee.do("roll_table", table="Chest", to=wren)["entry"]
    held = Card.objects.filter(holder=wren, removed=False)
    assert set(held.values_list("name", "secret", "gold")) == {
        ("Odd lamp", "Haunted", 0),
        ("Ruby", "", 50),
    }
    assert not held.filter(id=lamp).exists()
    assert cast.player.sheet(wren)["gold"] == 12
    assert cast.player.log()[-1].endswith("Wren receives 12 gold, Odd lamp and Ruby.")
    cast.referee.do("undo", entry=entry)
    assert (held.count(), cast.player.sheet(wren)["gold"]) == (0, 0)


def test_a_blind_draw_takes_the_card_itself_until_the_deck_runs_out(cast):
    Card.objects.filter(deck=cast.campaign.deck_id).delete()
    card = cast.referee.do("create_card", kind="ritual", name="Call rain")["card"]
    write(cast, "Shelf", "[card: any ritual], [card: any ritual] and [gold: 3]")
    answer = cast.referee.do("roll_table", table="Shelf", to="loot")
    assert answer["result"] == "Call rain, any ritual of the referee’s choice and 3 gold"
    assert loot(cast) == (3, [Card.objects.get(id=card)])


def test_a_secret_roll_tells_players_only_what_they_were_given(cast):
    write(cast, "Zyxxy", "1-6 Zyxxy hides [gold: 5]")
    before = cast.player.log()
    cast.referee.do("roll_table", table="Zyxxy", audience="secret")
    assert (cast.player.log(), loot(cast)[0]) == (before, 0)
    answer = cast.referee.do("roll_table", table="Zyxxy", audience="secret", to="loot", faces=[4])
    assert cast.player.log() == [*before, "The loot pile gains 5 gold."]
    assert list(answer) == ["entry"]
    assert not log_page(cast.player.viewer).entries[0].real_dice
    cast.referee.do("undo", entry=answer["entry"])
    assert "Zyxxy" not in cast.player.page("/log")


def test_players_can_neither_see_nor_touch_tables(cast):
    key = write(cast, "Zyxxy", "Rats")["table"]
    for path in ("/tables", "/tables/new", f"/tables/{key}", f"/tables/{key}/edit"):
        assert cast.referee.get(path).status_code == 200
        for person in (cast.player, cast.outsider):
            assert person.get(path).status_code == 404
            assert person.client.post(person.root + path).status_code in (404, 405)
    assert cast.player.client.post(f"{cast.player.root}/tables/preview").status_code == 404
    for command in ("roll_table", "remove_table", "save_table"):
        with pytest.raises(Forbidden):
            cast.player.do(command, table=key)


def test_a_loop_is_refused(cast):
    first = write(cast, "A", "[table: B]")["table"]
    with pytest.raises(Refusal, match="That is a loop"):
        write(cast, "B", "[table: A]")
    assert "There is no table “B” yet." in cast.referee.page(f"/tables/{first}")


def test_a_renamed_table_is_followed_and_one_in_use_stays(cast):
    gems, chest = write(cast, "Gems", "Ruby")["table"], write(cast, "Chest", "[table: gems]")
    write(cast, "Jewels", "Ruby", table=gems)
    assert kept(cast, chest["table"]).rows[0].text == "[table: Jewels]"
    with pytest.raises(Refusal, match="Jewels is rolled by Chest"):
        cast.referee.do("remove_table", table=gems)
    with pytest.raises(Refusal, match="already a table called"):
        write(cast, "JEWELS", "Opal")
    removed = cast.referee.do("remove_table", table="Chest")
    assert chest["table"] not in all_tables(cast.referee.viewer)
    cast.referee.do("undo", entry=removed["entry"])
    assert kept(cast, chest["table"]).name == "Chest"


def test_a_stale_edit_shows_both_texts(cast):
    first = write(cast, "Gems", "Ruby")
    write(cast, "Gems", "Opal", table=first["table"])
    with pytest.raises(Stale):
        write(cast, "Gems", "Jade", table=first["table"], version=first["version"])
    typed = {"name": "Gems", "lines": "Jade", "version": first["version"]}
    response = cast.referee.client.post(f"{cast.referee.root}/tables/{first['table']}/edit", typed)
    assert response.status_code == 409
    assert "Opal" in response.text
    assert ">Jade</textarea>" in response.text


@pytest.mark.parametrize(
    ("more", "sentence"),
    [
        ({"lines": " "}, "at least one result"),
        ({"name": ""}, "Give the table a name"),
        ({"dice": "d999999"}, "at most 100,000 sides"),
        ({"lines": "1 A\n2 B\nd2 Other\n1 C\n2 D"}, "has no number"),
    ],
)
def test_what_cannot_be_saved(cast, more, sentence):
    with pytest.raises(Refusal, match=sentence):
        cast.referee.do("save_table", **{"name": "A", "lines": "Rats"} | more)


@pytest.mark.parametrize("game", list(all_games()))
def test_the_starters_roll_in_every_game(db, game):
    cast = make_cast(game)
    Shelved.objects.bulk_create(starter_rows(cast.campaign), ignore_conflicts=True)
    cast.referee.do("roll_table", table="treasure-legendary", to="loot")
    assert loot(cast)[0] >= 1500


def test_a_blind_draw_leaves_a_closed_shops_stock_alone(cast):
    ware = cast.referee.do("create_card", kind="item", name="Lamp")["card"]
    cast.referee.do("put_card", card=ware, place="shop")
    cast.referee.do("create_card", kind="item", name="Rope")
    cast.referee.do("save_table", name="Hoard", lines="[card: any item] [card: any item]")

    cast.referee.do("roll_table", table="Hoard", to="loot")

    assert "Rope" in cast.player.page("/treasure")
    assert "Lamp" not in cast.player.page("/treasure")


def test_a_starter_table_that_is_missing_can_be_added_again(cast):
    with pytest.raises(Refusal, match="every starter table already"):
        cast.referee.do("add_starter_tables")
    cast.referee.do("remove_table", table="Roadside rumours")

    cast.referee.do("add_starter_tables")

    assert cast.referee.log()[-1] == "Starter tables are added: Roadside rumours."
    cast.referee.do("roll_table", table="Roadside rumours")
    assert cast.referee.log()[-1].startswith("Roadside rumours: ")
