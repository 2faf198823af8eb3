"""Writing an adventure, running it, and rewriting it in the middle of play."""

import pytest

from campaigns.adventures.selectors import listing, reading, showings
from campaigns.engine.selectors.log import log_page
from campaigns.journal.selectors.backlinks import backlinks
from campaigns.journal.selectors.previews import preview_of, preview_of_nothing
from campaigns.treasure.piles import pile_pack, pile_purse
from rules.games import all_games
from rules.refusal import NotFound, Refusal, Stale
from tests.campaigns.adventures.running import (
    BARROW,
    actions,
    blocks_of,
    facts_of,
    places_of,
    press,
    write,
)
from tests.campaigns.api.scripts import Script, refusal
from tests.cast import make_cast


@pytest.fixture
def barrow(cast):
    return write(cast.referee, BARROW)


def stage(person):
    return reading.stage(person.viewer, folded=False)


def newest(person):
    return log_page(person.viewer).entries[0]


def foes(cast):
    return sorted(one.name for one in cast.referee.viewer.table.creatures.values() if one.foe)


def test_an_adventure_is_the_referees_alone(cast, barrow):
    referee, player = Script(cast.referee), Script(cast.player)

    (listed,) = referee.read("adventures")
    assert listed == referee.read(f"adventures/{barrow}")
    assert [(one["key"], one["visited"]) for one in listed["places"]][3] == ("4-5", False)
    assert listed["places"][3]["text"] == "> Black water, with a skin of salt like ice."
    assert (
        player.read("adventures")
        == player.read("search", q="cisterns")
        == cast.player.log()[2:]
        == []
    )
    assert refusal(player.get(f"adventures/{barrow}"), 404)
    assert [hit["kind"] for hit in referee.read("search", q="eyebrows")] == ["adventure"]


def test_entering_marks_the_place_and_undoes(cast, barrow):
    door, store, *_ = places_of(cast.referee, barrow)
    cast.referee.do("enter_place", place=door)
    entered = cast.referee.do("enter_place", place=store)

    assert [(p.visited, p.here) for p in facts_of(cast.referee, barrow).places[:3]] == [
        (True, False),
        (True, True),
        (False, False),
    ]
    assert cast.player.log()[-1] == "The party reaches “Sack store”."
    assert cast.referee.do("enter_place", place=store) == {}
    cast.referee.do("undo", entry=entered["entry"])
    assert stage(cast.referee).part.id == door
    assert not facts_of(cast.referee, barrow).places[1].visited
    assert "Sack" not in str(cast.player.log())


def test_what_stands_in_brackets_is_not_told(cast):
    adventure = write(cast.referee, "## 1. Cellar (mimic)\n## Room 2 [trap]\n## 3. (lair)")
    for place in places_of(cast.referee, adventure):
        cast.referee.do("enter_place", place=place)

    assert [line[18:] for line in cast.player.log()[-3:]] == ["“Cellar”.", "“Room 2”.", "“3.”."]


def test_reading_a_place_moves_neither_the_party_nor_another_referee(cast, barrow):
    door, store, stair, *_ = places_of(cast.referee, barrow)
    cast.referee.do("set_role", member=cast.other.member.id, referee=True)
    cast.referee.do("enter_place", place=door)
    told = cast.player.log()

    cast.referee.do("read_part", part=stair)

    assert (stage(cast.referee).part.id, stage(cast.other).part.id) == (stair, door)
    assert cast.player.log() == told
    cast.referee.do("enter_place", place=store)
    assert stage(cast.referee).part.id == stage(cast.other).part.id == store


def test_boxed_text_is_shown_and_stays_as_it_was_shown(cast, barrow):
    door = places_of(cast.referee, barrow)[0]
    (block,) = blocks_of(cast.referee, door)
    cast.referee.do("show_block", adventure=barrow, block=block)
    assert cast.referee.do("show_block", adventure=barrow, block=block) == {}
    assert "A slab lies in the grass" in showings.on_show(cast.player.viewer).html

    cast.referee.do("edit_adventure", adventure=barrow, text=BARROW.replace("A slab", "A mimic"))
    with pytest.raises(NotFound, match="rewritten since"):
        cast.referee.do("show_block", adventure=barrow, block=block)
    cast.referee.do("put_away")
    cast.referee.do("remove_adventure", adventure=barrow)

    assert showings.on_show(cast.player.viewer) is None
    assert "A slab lies" in cast.player.page("/shown")
    assert [hit["kind"] for hit in Script(cast.player).read("search", q="slab")] == ["entry"]


def test_undoing_a_showing_takes_it_from_the_players(cast, barrow):
    entered = cast.referee.do("enter_place", place=places_of(cast.referee, barrow)[0], show=True)
    cast.referee.do("undo", entry=entered["entry"])

    assert "slab" not in cast.player.page("/story") + cast.player.page("/shown")


def test_the_recap_tells_where_they_went_whom_they_met_and_what_they_saw(cast, barrow):
    marrin = cast.referee.do("write_page", name="Old Marrin", kind="person", readers="referee")
    cast.referee.do("start_session")
    door, store, *_ = places_of(cast.referee, barrow)
    cast.referee.do("enter_place", place=door, show=True)
    cast.referee.do("enter_place", place=store)
    press(cast.referee, preview_of(cast.referee.viewer, marrin["page"]).controls[0])
    cast.referee.do("end_session")

    assert cast.campaign.sessions.get().recap == (
        "The party reaches “Broken door”. A slab lies in the grass, split in two. Small white "
        "footprints lead down. The party reaches “Sack store”. The party meets Old Marrin."
    )


@pytest.mark.parametrize("times", [1, 2])
def test_the_recap_tells_of_a_place_whose_entering_was_undone_and_restored(cast, barrow, times):
    cast.referee.do("start_session")
    last = cast.referee.do("enter_place", place=places_of(cast.referee, barrow)[1])
    for _ in range(2 * times):
        last = cast.referee.do("undo", entry=last["entry"])
    cast.referee.do("end_session")

    assert cast.campaign.sessions.get().recap == "The party reaches “Sack store”."


@pytest.mark.parametrize("starred", [False, True])
def test_the_recap_quotes_boxed_text_whole_only_if_it_is_starred(cast, starred):
    first, rest = "A bell hangs here.", " It drips" + ", and it drips" * 20 + "."
    tower = write(cast.referee, f"# Tower\n\n## 1. Loft\n\n> {first}{rest}")
    cast.referee.do("start_session")
    entered = cast.referee.do("enter_place", place=places_of(cast.referee, tower)[0], show=True)
    if starred:
        cast.referee.do("star", entry=entered["entry"])
    cast.referee.do("end_session")

    quoted = first + rest * starred
    assert cast.campaign.sessions.get().recap == f"The party reaches “Loft”. {quoted}"


def test_a_written_fight_rolls_its_numbers_and_starts_as_one_entry(cast, barrow):
    cast.player.create("Wren")
    goblins, _ = actions(cast.referee, barrow, "fight")

    started = press(cast.referee, goblins.tap, faces=[1, 2], roll_rest=True)

    assert foes(cast) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert "A fight begins!" in cast.player.log()[-1]
    assert "2d4" not in cast.player.log()[-1]
    cast.referee.do("undo", entry=started["entry"])
    assert foes(cast) == []


def test_more_foes_join_a_fight_and_a_plural_is_the_usual_number(cast):
    cast.player.create("Wren")
    cast.referee.do("start_fight_with", foes="Ogre")
    cast.referee.do("start_fight_with", foes="wolves")

    assert foes(cast) == ["Ogre", *(f"Wolf {n}" for n in range(1, 6))]
    for written, why in (
        ("Ogre, Gnoll", "has no Gnoll"),
        ("101 Goblin", "at most 100"),
        ("0 Ogre", "no foes"),
    ):
        with pytest.raises(Refusal, match=why):
            cast.referee.do("start_fight_with", foes=written)
    assert len(foes(cast)) == 6


@pytest.mark.parametrize("game", all_games())
def test_fights_checks_and_tables_work_in_every_game(db, game):
    cast = make_cast(game)
    cast.player.create("Wren")
    viewer = cast.referee.viewer
    name = (
        next(iter(viewer.table.shelf(viewer.game.bestiary[0]).values())).name
        if viewer.game.bestiary
        else "Rat"
    )
    text = f"## 1. Hall\n[[fight: 2 {name}]] [[check: Wits]]\n\n| d1 | What |\n|-|-|\n| 1 | Fog |"
    fight, check, table = actions(
        cast.referee, write(cast.referee, text), "fight", "check", "table"
    )

    press(cast.referee, fight.tap)

    assert foes(cast) == [f"{name} 1", f"{name} 2"]
    assert press(cast.referee, table.tap)["result"] == "Fog"
    assert "Wren" in cast.referee.client.get(check.url, headers={"HX-Request": "true"}).text


def test_loot_in_the_text_reaches_the_pile_in_one_tap(cast):
    text = "## 1. Hall\n[[loot: five candles]] [[Loot: 1,200 gp]] [[loot: Cup, 30 gold|a cup]]"
    found = actions(cast.referee, write(cast.referee, f"{text} [[loot: 2d1 gold]]"), "loot")

    for one in found:
        press(cast.referee, one.tap)

    assert [one.label for one in found] == ["five candles", "1,200 gp", "a cup", "2d1 gold"]
    pile = pile_pack(cast.referee.viewer.state, "loot").gear.rows
    assert [(row.name, row.count, row.gold) for row in pile] == [("candles", 5, 0), ("Cup", 1, 30)]
    assert pile_purse(cast.referee.viewer.state, "loot").gold == 1200
    assert cast.referee.log()[-1].endswith("gold comes to 2.")


def test_a_check_is_called_from_whoever_is_tapped(cast, barrow):
    from campaigns.adventures.selectors.search import check_preview

    wren, _ = cast.player.create("Wren"), cast.other.create("Oak")
    everyone, for_wren, _ = check_preview(cast.referee.viewer, "coordination").choices[0].taps

    assert everyone.args == (("trait", "coordination"),)
    assert cast.referee.tap(for_wren.command, **dict(for_wren.args)).status_code == 204
    called = {key for key, c in cast.referee.viewer.table.creatures.items() if c.sheet.calls}
    assert called == {wren}


def test_a_fights_forecast_counts_dice_as_their_average(cast, barrow):
    cast.player.create("Wren")
    forecast = actions(cast.referee, barrow, "forecast")[0]

    assert "Against 5 × Goblin" in cast.referee.client.get(forecast.url).text
    assert cast.player.client.get(forecast.url).status_code == 404


def test_a_table_rolls_in_secret_and_offers_its_monsters(cast, barrow):
    (roll,) = stage(cast.referee).rolls
    told = cast.player.log()

    assert press(cast.referee, roll, faces=[2, 3])["result"] == "3 (1d4) Goblin with sacks"
    assert cast.player.log() == told
    offer = newest(cast.referee).controls[0]
    assert offer.label == "Add 3 Goblins"
    press(cast.referee, offer)
    assert len(foes(cast)) == 3


def test_any_table_offers_to_give_a_card_that_it_names(cast):
    card = cast.referee.do("create_card", kind="item", name="Bone flute")["card"]
    cast.referee.do("save_table", name="Finds", lines="A bone flute, and [gold: 12]")

    cast.referee.do("roll_table", table="Finds")

    assert newest(cast.referee).gifts == (("Bone flute", f"{cast.referee.root}/links/{card}"),)
    assert newest(cast.referee).controls[0].label == "Drop 12 gold as loot"
    assert (newest(cast.player).gifts, newest(cast.player).controls) == ((), ())


def test_gold_is_rolled_in_secret_and_dropped_as_loot(cast, barrow):
    (gold,) = actions(cast.referee, barrow, "dice")

    press(cast.referee, gold.tap, faces=[1, 2, 3])
    assert "60" not in str(cast.player.log())
    press(cast.referee, newest(cast.referee).controls[0])

    assert cast.player.log()[-1] == "The loot pile gains 60 gold and has 60."


def test_a_tick_stays_with_its_box_through_edits(cast):
    text = "## 1. Hall\n- [ ] Key\n- [x] Lamp\n- [ ] Rope"
    adventure = write(cast.referee, text)

    def ticked():
        return [box.label for box in actions(cast.referee, adventure, "box") if box.on]

    for box in actions(cast.referee, adventure, "box")[1:]:
        press(cast.referee, box.tap)
    assert ticked() == ["Rope"]
    for new, expected in (
        (text.replace("Rope", "Long rope"), "Long rope"),
        ("## 4. Hall\n- [ ] Long rope\n- [ ] Map\n- [ ] Key\n- [x] Lamp", "Long rope"),
    ):
        cast.referee.do("edit_adventure", adventure=adventure, text=new)
        assert ticked() == [expected]


def test_places_keep_their_visits_when_renumbered_renamed_or_cut_and_pasted(cast):
    rooms = ["Gate\nIron.", "Hall\nLong.", "Hall\nWet.", "Well\nDeep."]

    def text(*rooms):
        return "\n".join(f"## {n}. {room}" for n, room in enumerate(rooms, 1))

    def visited_after(*rooms):
        cast.referee.do("edit_adventure", adventure=adventure, text=text(*rooms))
        return [place.text for place in facts_of(cast.referee, adventure).places if place.visited]

    adventure = write(cast.referee, text(*rooms))
    cast.referee.do("enter_place", place=places_of(cast.referee, adventure)[2])

    assert visited_after("Moat\nGreen.", *rooms) == ["Wet."]
    assert visited_after("Moat\nGreen.", *rooms[:2], "Cistern\nWet.", rooms[3]) == ["Wet."]
    assert visited_after("Moat\nGreen.", *rooms[:2], "Tank\nDry.", rooms[3]) == ["Dry."]
    assert visited_after("Moat\nGreen.", *rooms[:2]) == []
    assert visited_after("Moat\nGreen.", *rooms[:2], "Tank\nDry.") == ["Dry."]


def test_two_referees_edits_do_not_overwrite_each_other(cast, barrow):
    began = facts_of(cast.referee, barrow).version
    first = cast.referee.do(
        "edit_adventure", adventure=barrow, text=f"{BARROW}Mine.", version=began
    )

    with pytest.raises(Stale):
        cast.referee.do("edit_adventure", adventure=barrow, text=f"{BARROW}Theirs.", version=began)
    earlier = listing.draft_of(cast.referee.viewer, barrow, before=first["entry"])
    assert earlier.text == BARROW.strip()


def test_links_follow_a_rename_and_boxed_text_keeps_the_old_name(cast):
    text = "## 1. Hall\n> You see [[Ash]].\n\n[[Ash]], [[fight: 2 Goblin]], [[Yard]]\n## 2. Yard"
    adventure = write(cast.referee, text)
    card = cast.referee.do("create_card", kind="item", name="Ash")["card"]
    cast.referee.do("edit_card", card=card, name="Doom")
    cast.referee.do("edit_in_library", shelf="monsters", id="goblin", thing={"name": "Hob"})
    cast.referee.do("edit_adventure", adventure=adventure, text=text.replace("2. Yard", "2. Lawn"))

    found = actions(cast.referee, adventure, "link", "fight", "place", "missing")
    assert [one.label for one in found] == ["Ash", "Doom", "2 Hob", "Lawn"]
    assert [one.name for one in backlinks(cast.referee.viewer, card)] == ["Untitled adventure"]
    cast.referee.do("enter_place", place=places_of(cast.referee, adventure)[0], show=True)
    assert cast.player.log()[-1].endswith("You see Ash.")


@pytest.mark.parametrize("label", ["Page", "Card", "Monster", "Trap", "Table"])
def test_a_link_to_nothing_makes_the_thing_in_secret(cast, label):
    adventure = write(cast.referee, "## 1. Hall\n[[Grue]]")
    cast.player.create("Wren")
    told, (missing,) = cast.player.log(), actions(cast.referee, adventure, "missing")
    form = next(
        one
        for one in preview_of_nothing(cast.referee.viewer, "Grue").controls
        if one.label == label
    )
    fields = {field.name: field.value or "Dark" for field in form.inputs}

    assert label in cast.referee.client.get(missing.url).text
    assert (
        cast.referee.tap(form.taps[0].command, fields, **dict(form.taps[0].args)).status_code == 204
    )
    (link,) = actions(cast.referee, adventure, "link", "missing")
    preview = cast.referee.client.get(link.url).text
    assert {"Card": "Give Grue to", "Monster": "Add ", "Trap": "Spring Grue", "Table": "Roll"}.get(
        label, "Meet"
    ) in preview
    assert cast.player.log() == told


def test_a_long_adventure_is_read_a_page_at_a_time(cast):
    adventure = write(cast.referee, "".join(f"## {n}. Cell\n{'Dust. ' * 80}\n" for n in range(200)))
    last = places_of(cast.referee, adventure)[-1]

    first, end = (cast.referee.page(f"/adventures/{adventure}{at}") for at in ("", f"?at={last}"))

    assert (f'id="{last}"' in first, f'href="?at={last}#{last}"' in first) == (False, True)
    assert f'id="{last}"' in end
    assert cast.referee.page(f"/adventures/{adventure}/print").count("<article") == 201


def test_a_removed_adventure_comes_back_whole(cast, barrow):
    cast.referee.do("enter_place", place=places_of(cast.referee, barrow)[1])
    before = facts_of(cast.referee, barrow)
    cast.referee.do("remove_adventure", adventure=barrow)
    assert isinstance(stage(cast.referee), reading.NoStage)

    (row,) = listing.listing(cast.referee.viewer).removed
    press(cast.referee, row.controls[0])

    assert facts_of(cast.referee, barrow) == before


def test_the_editor_keeps_a_text_that_it_refuses(cast):
    text = "## 1. Gate\n" + "long " * 10_001
    response = cast.referee.client.post(f"{cast.referee.root}/adventures/new", {"text": text})

    assert response.status_code == 422
    assert text.strip() in response.text
