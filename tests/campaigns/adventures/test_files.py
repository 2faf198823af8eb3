"""Handing an adventure on as a file, importing one, and the starter."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

from campaigns.adventures.commands.writing import MAX_ADVENTURES
from campaigns.adventures.document import outline
from campaigns.adventures.files import manifest
from campaigns.adventures.files.dungeon import MAX_CELLS
from campaigns.adventures.files.reading import read_adventure
from campaigns.adventures.maps import shapes, tiles
from campaigns.adventures.models import Adventure
from campaigns.adventures.selectors.export import export_adventure
from campaigns.adventures.selectors.foes import MAX_FOES
from campaigns.journal.selectors.link_targets import link_targets
from campaigns.trackers.commands.trackers import MAX_TRACKERS
from campaigns.trackers.models import MAX_SEGMENTS
from kiwf_site.commands.preview import preview
from rules.clock import MAX_MONTHS
from rules.games import all_games
from rules.refusal import Refusal
from sheets.imports import limits
from sheets.models import Picture
from tests.campaigns.adventures.running import (
    BARROW,
    LEFT,
    SAMPLES,
    actions,
    encoded,
    facts_of,
    import_file,
    opened,
    places_of,
    press,
    two_halves,
    write,
)
from tests.campaigns.api.scripts import Script
from tests.campaigns.archives.everything import files_in, repacked, text_in, webp
from tests.cast import make_cast

DUNGEON = json.loads((SAMPLES / "generated.json").read_text())


def zipped(files):
    file = io.BytesIO()
    with ZipFile(file, "w") as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return file.getvalue()


def keys(data):
    return [(part.key, part.name) for part in read_adventure(data).outline.parts if part.is_place]


@pytest.fixture
def handed_on(cast):
    """The file of an adventure that has been played, and links to one of everything."""
    do = cast.referee.do
    cast.player.create("Wren")
    plate = do("add_picture", picture=encoded(two_halves()))["markdown"]
    design = {
        "charges": 2,
        "properties": [{"name": "Keen", "boosts": [{"to": "dodge", "amount": 2}]}],
    }
    card = do("create_card", kind="item", name="Ash", text="Grey.", secret="Hot.", design=design)[
        "card"
    ]
    do("set_card_picture", card=card, picture=encoded(two_halves(40, 20)))
    do("write_page", name="Marrin", kind="person", text="Holds [[Ash]].", secret="A spy.")
    do("edit_in_library", shelf="monsters", id="skeleton", thing={"hit_dice": 9, "text": "Tall."})
    do("save_table", name="Drips", lines="Plink")
    do("save_table", name="Sounds", lines="[table: Drips]")
    do("add_tracker", name="Patrol", kind="repeat", minutes=20, table="Sounds", secret=True)
    text = (
        f"# Tomb\n\n## 1. Gate\n\n{plate}\n\n- [ ] Open\n\n[[Ash]] [[Marrin]] [[Patrol]] [[Wren]]"
    )
    adventure = write(
        cast.referee, f"{text}\n\n## 2. Hall\n\n[[fight: The crypt door]] [[fight: 2 Skeletons]]"
    )
    gate, hall = places_of(cast.referee, adventure)
    chart = do("add_map", name="Tomb", picture=encoded(two_halves()))["map"]
    do("add_area", map=chart, points=LEFT, place=hall)
    do("enter_place", place=hall)
    do("tick_box", adventure=adventure, part=gate, number=0)
    do("add_pin", map=chart, x=0.5, y=0.5, text="Pit", hidden=False)
    cast.player.do("add_pin", map=chart, x=0.1, y=0.1, text="zyxplayers")
    do("give_card", card=card, character=next(iter(cast.player.viewer.plays)))
    do("edit_card", card=card, name="Cinder")
    return Script(cast.referee).get(f"adventures/{adventure}/export").content


def test_an_export_brings_all_that_it_links_to_and_nothing_of_play(handed_on):
    there = make_cast()
    referee = there.referee
    there.player.create("Pell")
    told = there.player.log()

    adventure = import_file(referee, handed_on)["adventure"]

    assert "zyxplayers" not in text_in(handed_on)
    assert "![](pictures/" in files_in(handed_on)["adventure.md"].decode()
    assert [one.visited for one in facts_of(referee, adventure).places] == [False, False]
    assert [
        one.label for one in actions(referee, adventure, "missing", "lost-picture", "aside")
    ] == ["Wren"]
    assert [one.on for one in actions(referee, adventure, "box")] == [False]
    assert opened(referee.client.get(actions(referee, adventure, "picture")[0].url)).size == (
        400,
        200,
    )
    (card,) = Script(referee).read("cards")
    assert (card["name"], card["secret"], card["holder"], card["charges"]) == (
        "Cinder",
        "Hot.",
        None,
        2,
    )
    (chart,) = Script(referee).read("maps")
    assert [(a["revealed"], a["place"]) for a in chart["areas"]] == [
        (False, places_of(referee, adventure)[1])
    ]
    assert ([(pin["text"], pin["hidden"]) for pin in chart["pins"]], chart["marker"]) == (
        [("Pit", True)],
        None,
    )
    player = Script(there.player)
    assert there.player.log() == told
    assert [player.read(path) for path in ("maps", "trackers", "journal", "cards")] == [[]] * 4

    # This campaign's own skeleton is another one, so both fights field the one that came along.
    press(referee, actions(referee, adventure, "fight")[0].tap)
    fights = referee.viewer.table.library["fights"]
    prepared = next(key for key in fights if fights[key].name == "The crypt door (2)")
    referee.do("start_fight", fight=prepared)
    foes = [c for c in referee.viewer.table.creatures.values() if c.name.startswith("Skeleton")]
    assert [foe.sheet.stats.hit_dice for foe in foes] == [9] * 5
    (patrol,) = Script(referee).read("trackers")
    referee.do("start_tracker", tracker=patrol["id"])
    referee.do("pass_time", amount=20)
    assert "Sounds: Plink" in referee.log()[-1]


def test_an_import_is_one_entry_and_a_second_adds_nothing_twice(handed_on):
    referee = make_cast().referee

    def things():
        return sorted(
            one.name
            for one in link_targets(referee.viewer).by_id.values()
            if one.sort not in ("place", "tracker")
        )

    before = things()
    referee.do("undo", entry=import_file(referee, handed_on)["entry"])
    assert (things(), Script(referee).read("maps"), Script(referee).read("adventures")) == (
        before,
        [],
        [],
    )
    import_file(referee, handed_on)
    once = things()
    import_file(referee, handed_on)
    assert things() == once


@pytest.mark.parametrize("game", ["brimstone", "tiny-dungeon"])
def test_in_another_game_the_words_stay_and_the_numbers_go(handed_on, game):
    there = make_cast(game)
    there.player.create("Pell")

    adventure = import_file(there.referee, handed_on)["adventure"]

    (card,) = Script(there.referee).read("cards")
    assert (card["text"], [(p["name"], p["numbers"]) for p in card["properties"]]) == (
        "Grey.",
        [("Keen", "")],
    )
    assert [one.label for one in actions(there.referee, adventure, "missing", "aside")] == ["Wren"]
    (fight,) = actions(there.referee, adventure, "fight")
    assert len(press(there.referee, fight.tap)["foes"]) == 2


@pytest.mark.parametrize(
    "saved",
    [
        BARROW.encode("utf-8-sig"),
        BARROW.encode("utf-16"),
        BARROW.encode("cp1252"),
        BARROW.replace("\n", "\r\n").encode(),
        BARROW.replace("\n\n", "\n").encode(),
        f"\n\n{BARROW}".encode(),
        BARROW.replace("# ", "#\xa0").encode(),
        zipped({"Barrow/notes.md": BARROW, "__MACOSX/Barrow/._notes.md": b"\0\5"}),
    ],
    ids=range(8),
)
def test_markdown_as_people_save_it(saved):
    assert keys(saved) == keys(BARROW.encode())


def test_a_word_processors_export_brings_the_pictures_that_are_written_into_it(cast):
    picture = f"[image1]: <data:image/png;base64,{encoded(Image.effect_noise((300, 300), 90))}>"
    text = f"# **Mill** {{#mill}}\n\n1. ## Pond\n\n![][image1]\n\n2. ## Loft\n\n{picture}\n"

    adventure = import_file(cast.referee, text.encode())["adventure"]

    facts = facts_of(cast.referee, adventure)
    assert (facts.name, [place.name for place in facts.places]) == ("Mill", ["Pond", "Loft"])
    assert len(actions(cast.referee, adventure, "picture")) == 1


def test_a_homebrewerys_blocks_are_boxed_text_or_stay_in_their_place():
    boxed, monster = "{{descriptive\nDark.\n}}", "{{monster,frame\n## Goblin\nAC 15\n}}"
    file = read_adventure(f"## 1. Gate\n{boxed}\n{monster}\n\\page\nA key.".encode())

    assert [part.name for part in file.outline.parts[1:]] == ["Gate"]
    assert " ".join(file.text.split()) == "## 1. Gate > Dark. **Goblin** AC 15 A key."


@pytest.mark.parametrize("around", ["```json\n{}\n```", "// From a generator\n{}"])
def test_a_generated_dungeon_as_people_paste_it(around):
    plain = json.dumps(DUNGEON)
    assert keys(around.format(plain).encode()) == keys(plain.encode())


def test_an_adventure_that_is_imported_again_after_its_removal_takes_up_its_trackers(cast):
    cast.referee.do(
        "remove_adventure", adventure=cast.referee.do("add_starter_adventure")["adventure"]
    )
    cast.referee.do("add_starter_adventure")

    script = Script(cast.referee)
    trackers = {one["name"]: one["id"] for one in script.read("trackers")}
    assert len(script.read("trackers")) == 3
    assert {one["name"] for one in script.read("maps")} == {"Under the bell", "Under the bell (2)"}
    cast.referee.do("start_tracker", tracker=trackers["Something stirs"])
    cast.referee.do("pass_time", amount=20)
    assert "Wandering" in cast.referee.log()[-1]


def test_a_zip_of_markdown_brings_its_pictures_and_names_those_that_it_lacks(cast):
    text = "## 1. Gate\n![Gate](<art/the gate.webp>) ![[Well.webp|200]] ![](gone.png)"
    file = zipped({"notes.md": text, "art/the gate.webp": webp(), "x/well.webp": webp()})

    answer = import_file(cast.referee, file, name="Notes")

    assert answer["problems"] == ["The file lacks 1 picture: gone.png."]
    kinds = [
        one.kind for one in actions(cast.referee, answer["adventure"], "picture", "lost-picture")
    ]
    assert (kinds, facts_of(cast.referee, answer["adventure"]).name) == (
        ["picture", "picture", "lost-picture"],
        "Notes",
    )


def test_a_file_that_cannot_be_read_is_refused_with_the_cause_and_nothing_is_kept(handed_on):
    def with_manifest(edit):
        def edited(text):
            edit(manifest := json.loads(text))
            return json.dumps(manifest).encode()

        return repacked(handed_on, "manifest.json", edited)

    referee = make_cast().referee
    stored = Adventure.objects.count(), Picture.objects.count(), referee.log()
    cases = {
        "empty": b" \n",
        "is a PDF": b"%PDF-1.4",
        "not text": webp((300, 300)),
        "cut short": handed_on[:-100],
        "2 Markdown files": zipped({"a.md": "a", "b.md": "b"}),
        "not an adventure": zipped({"manifest.json": '{"format": "kiwf-archive"}'}),
        "maps/1.jpg is missing": repacked(handed_on, "maps/1.jpg", lambda _: None),
        "In maps/1.jpg: That could not be read": repacked(handed_on, "maps/1.jpg", lambda _: b"x"),
        "unpacks to more": repacked(handed_on, "maps/1.jpg", lambda _: bytes(101 * 2**20)),
        "newer release": with_manifest(lambda m: m.update(version=2)),
        "at cards.0.gold": with_manifest(lambda m: m["cards"][0].update(gold=-1)),
        "numbers of Skeleton": with_manifest(lambda m: m["things"][0]["data"].update(hit_dice="x")),
        "not valid JSON": b'{"rects": [',
        "has no “rects”": b'{"name": "Sword"}',
        "at rects.0.w": json.dumps(
            DUNGEON | {"rects": [{"x": 0, "y": 0, "w": 0, "h": 1}]}
        ).encode(),
        "over 300 squares": json.dumps(
            DUNGEON | {"doors": [{"x": 900, "y": 0, "dir": {"x": 1, "y": 0}}]}
        ).encode(),
    }
    for cause, data in cases.items():
        with pytest.raises(Refusal, match=re.escape(cause)):
            import_file(referee, data)

    assert (Adventure.objects.count(), Picture.objects.count(), referee.log()) == stored


def test_a_generated_dungeon_has_a_place_for_each_note_and_an_area_for_each_room(cast):
    adventure = import_file(cast.referee, json.dumps(DUNGEON).encode())["adventure"]

    facts, (chart,) = facts_of(cast.referee, adventure), Script(cast.referee).read("maps")
    assert (facts.name, facts.places[2].text) == ("Cellars of the Heron Queen", "A nest of crowns.")
    places = places_of(cast.referee, adventure)
    # The last is the secret door, which is the only way into room 3.
    assert [area["place"] for area in chart["areas"]] == [*places, places[2]]
    cast.referee.do("enter_place", place=facts.places[1].id)
    assert cast.player.log()[-1] == "The party reaches “Room 2”."


def test_a_secret_door_is_a_wall_to_players_until_it_is_revealed(db):
    def first_room(dungeon):
        cast = make_cast()
        adventure = import_file(cast.referee, json.dumps(dungeon).encode())["adventure"]
        cast.referee.do("enter_place", place=places_of(cast.referee, adventure)[0])
        (chart,) = Script(cast.referee).read("maps")
        yield opened(cast.player.get(f"/maps/{chart['id']}/picture"))
        cast.referee.do("reveal_area", area=chart["areas"][-1]["id"])
        yield opened(cast.player.get(f"/maps/{chart['id']}/picture"))

    def differ(one, other):
        return max(high for _, high in ImageChops.difference(one, other).getextrema()) > 64

    walled = DUNGEON | {
        "doors": DUNGEON["doors"][:2],
        "rects": [*DUNGEON["rects"][:4], DUNGEON["rects"][5]],
    }
    hidden, revealed = first_room(DUNGEON)

    assert not differ(hidden, next(first_room(walled)))
    assert differ(hidden, revealed)


def test_the_import_page_previews_an_adventure_and_then_imports_it(cast):
    url, sent = f"{cast.referee.root}/import", {"kind": "adventure", "text": BARROW}
    page = cast.referee.client.post(url, sent).text
    assert "5 places" in page
    assert not Adventure.objects.exists()

    cast.referee.client.post(
        url, sent | {"confirm": re.search(r'"confirm" value="(.+?)"', page)[1]}
    )

    assert Adventure.objects.get().name == "The Salt Barrow"


def test_the_preview_command_prints_each_place():
    printed = CliRunner().invoke(preview, ["adventure", str(SAMPLES / "salt-barrow.md")]).output
    assert json.loads(printed)["rows"][3] == {"key": "4-5", "name": "The two cisterns"}


@pytest.mark.parametrize("game", all_games())
def test_the_starter_is_offered_in_every_game_and_has_no_dead_link(db, game):
    cast = make_cast(game)
    cast.player.create("Wren")
    assert "add_starter_adventure" in cast.referee.page()

    adventure = cast.referee.do("add_starter_adventure")["adventure"]

    assert actions(cast.referee, adventure, "missing", "aside", "") == []
    (chart,) = Script(cast.referee).read("maps")
    places = places_of(cast.referee, adventure)
    # The last is the secret door, which is the only way into room 7.
    assert [area["place"] for area in chart["areas"]] == [*places, places[6]]
    assert len(chart["areas"]) == 10
    for fight in actions(cast.referee, adventure, "fight"):
        assert press(cast.referee, fight.tap)["foes"]
    name, file = export_adventure(cast.referee.viewer, adventure)
    assert (name, len(keys(file))) == ("The Drowned Belfry", 9)
    assert Image.open(io.BytesIO(files_in(file)["maps/1.jpg"])).width == chart["width"]


def test_the_manual_has_the_limits_of_the_code():
    manual = (SAMPLES.parents[3] / "docs" / "preparing.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| .+ \| ([0-9,]+) \|$", manual, re.MULTILINE)

    assert [int(figure.replace(",", "")) for figure in stated] == [
        *(outline.MAX_LENGTH, outline.MAX_PART_LENGTH, outline.MAX_PLACES, MAX_ADVENTURES),
        *(MAX_FOES, limits.MAX_ZIP_BYTES / 2**20, limits.MAX_PICTURES, MAX_CELLS),
        *(manifest.MAX_MAPS, tiles.MAX_BYTES / 2**20, shapes.MAX_SIDE, manifest.MAX_AREAS),
        *(shapes.MAX_POINTS, manifest.MAX_PINS, MAX_TRACKERS, MAX_SEGMENTS, MAX_MONTHS),
    ]
