import pytest

from campaigns.library.commands import shelves
from rules.refusal import Forbidden, NotFound, Refusal, Stale
from tests.campaigns.library.forms import shelf_of


def add(cast, shelf, **thing):
    return cast.referee.do("add_to_library", shelf=shelf, thing=thing)


def propose(person, name="Kick", **thing):
    return person.do("propose_for_library", shelf="abilities", thing={"name": name, **thing})


def test_adding_editing_and_removing_are_undone_step_by_step(cast):
    added = add(cast, "races", name="  Mothfolk ", speed=25)
    moth = {"shelf": "races", "id": added["id"]}
    edited = cast.referee.do("edit_in_library", **moth, thing={"name": "Moth"})
    assert shelf_of(cast.player, "races")[added["id"]].speed == 25
    removed = cast.referee.do("remove_from_library", **moth)
    assert cast.player.log()[-3:] == [
        "The race Mothfolk is added to the library.",
        "The race Mothfolk is changed, and is now called Moth.",
        "The race Moth is removed from the library.",
    ]
    for done, name in ((removed, "Moth"), (edited, "Mothfolk"), (added, None)):
        cast.referee.do("undo", entry=done["entry"])
        assert getattr(shelf_of(cast.player, "races").get(added["id"]), "name", None) == name


def test_a_copy_takes_what_is_left_out_from_its_original(cast):
    first = add(cast, "races", name="Mothfolk", speed=25)["id"]
    copy = cast.referee.do("add_to_library", shelf="races", copy_of=first, thing={"name": "Moth"})
    assert shelf_of(cast.referee, "races")[copy["id"]].speed == 25


@pytest.mark.parametrize(
    ("thing", "field", "sentence"),
    [
        ({"name": ""}, "name", "Name cannot be empty."),
        ({"name": "x" * 81}, "name", "Name can be at most 80 characters long."),
        ({"name": "a\0b"}, "name", "Name holds a character that cannot be shown."),
        (
            {"keywords": ["\ud800"]},
            "keywords.0",
            "Keywords holds a character that cannot be shown.",
        ),
        ({"text": "x" * 20_001}, "text", "Description can be at most 20,000 characters long."),
        ({"colour": "red"}, "colour", "There is no field “colour”."),
        ({"v": 7}, "v", "There is no field “v”."),
        ({"boosts": [{"amont": 1}]}, "boosts.0.amont", "There is no field “amont”."),
        ({"boosts": [{}, {"amount": 31}]}, "boosts.1.amount", "“How much” can be at most 30."),
        ({"effects": [3]}, "effects.0", "Effects must be a set of named fields."),
        ({"effects": "none"}, "effects", "Effects must be a list."),
        (
            {"needs_ability": "nope"},
            "needs_ability",
            "Ability names something that is not in the library.",
        ),
    ],
)
def test_bad_input_is_refused_in_a_sentence_that_names_its_field(cast, thing, field, sentence):
    before = cast.referee.log()
    with pytest.raises(Refusal) as refused:
        add(cast, "abilities", **{"name": "Kick", **thing})
    assert (refused.value.field, refused.value.sentence) == (f"thing.{field}", sentence)
    assert cast.referee.log() == before


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    "thing",
    [
        {"\ud800": 1},
        {"cabin": {"a\0": 1}},
        nested(200),
        {"name": "x" * 20_001},
        {"guns": 10**30},
        {"guns": float("nan")},
        {"crew": ["a"] * 201},
        {"crew": ["a" * 1000] * 200},
    ],
)
def test_limits_hold_where_a_dataclass_sets_none(harbor, thing):
    with pytest.raises(Refusal) as refused:
        harbor.referee.do("add_to_library", shelf="ships", thing={"name": "Tern", **thing})
    assert (refused.value.sentence + refused.value.field).isprintable()
    assert list(shelf_of(harbor.referee, "ships")) == ["gull"]


def test_names_are_distinct_and_shelves_have_an_end(harbor, monkeypatch):
    with pytest.raises(Refusal, match="GULL is already on this shelf"):
        add(harbor, "ships", name="GULL")
    waiting = harbor.player.do("propose_for_library", shelf="ships", thing={"name": "Tern"})
    monkeypatch.setattr(shelves, "MAX_ON_A_SHELF", 1)
    monkeypatch.setattr(shelves, "MAX_PROPOSALS", 1)
    with pytest.raises(Refusal, match="at most 1 things"):
        add(harbor, "ships", name="Skua")
    with pytest.raises(Refusal, match="at most 1 things"):
        harbor.referee.do("accept_proposal", shelf="ships", id=waiting["id"])
    with pytest.raises(Refusal, match="Withdraw one first"):
        harbor.player.do("propose_for_library", shelf="ships", thing={"name": "Skua"})


def test_what_others_need_is_not_removed(harbor):
    harbor.referee.do("set_options", options={"omen": "zorblax"})
    with pytest.raises(Refusal) as refused:
        harbor.referee.do("remove_from_library", shelf="wrecks", id="zorblax")
    assert refused.value.sentence == (
        "Zorblax is used by the ship Gull and the campaign’s options. Take it out there first."
    )


def test_a_thing_whose_part_was_undone_can_still_be_read_and_edited(cast):
    kick = add(cast, "abilities", name="Kick")
    race = add(cast, "races", name="Mothfolk", first=[kick["id"]])["id"]
    cast.referee.do("undo", entry=kick["entry"])
    assert "no longer in the library" in cast.player.page(f"/library/races/{race}")
    cast.referee.do("edit_in_library", shelf="races", id=race, thing={"speed": 5})
    assert shelf_of(cast.referee, "races")[race].speed == 5


def test_a_stale_edit_says_what_changed(cast):
    added = add(cast, "races", name="Mothfolk")
    began = {"shelf": "races", "id": added["id"], "version": added["version"]}
    cast.referee.do("edit_in_library", **began, thing={"speed": 40})
    with pytest.raises(Stale) as stale:
        cast.referee.do("edit_in_library", **began, thing={"text": "Dusty."})
    assert stale.value.theirs == "Speed in feet: 40"
    cast.referee.do(
        "edit_in_library", **began | {"version": stale.value.version}, thing={"text": "Dusty."}
    )
    race = shelf_of(cast.referee, "races")[added["id"]]
    assert (race.speed, race.text) == (40, "Dusty.")


def test_a_proposal_is_private_and_counts_only_once_accepted(cast):
    kick = {"shelf": "abilities", "id": propose(cast.player, "Quuxkick")["id"]}
    edit = cast.player.do("edit_in_library", **kick, thing={"text": "Hard."})
    assert kick["id"] not in shelf_of(cast.referee, "abilities")
    assert "Quuxkick" in cast.referee.page("/library")
    assert "Quuxkick" not in cast.other.page("/library") + "".join(cast.other.log())
    for command in ("edit_in_library", "withdraw_proposal"):
        with pytest.raises(NotFound):
            cast.other.do(command, **kick)
    with pytest.raises(Forbidden):
        cast.player.do("accept_proposal", **kick)

    accepted = cast.referee.do("accept_proposal", **kick)
    assert shelf_of(cast.other, "abilities")[kick["id"]].text == "Hard."
    assert cast.other.log()[-1] == "Sam’s ability Quuxkick is accepted into the library."
    with pytest.raises(Forbidden):
        cast.player.do("edit_in_library", **kick, thing={"text": "Harder."})
    with pytest.raises(Refusal, match="already in the library"):
        cast.player.do("withdraw_proposal", **kick)
    with pytest.raises(Refusal, match="A later change builds on this one"):
        cast.player.do("undo", entry=edit["entry"])

    undone = cast.referee.do("undo", entry=accepted["entry"])
    assert kick["id"] not in shelf_of(cast.referee, "abilities")
    assert "Waiting for the referee" in cast.player.page("/library")
    cast.referee.do("undo", entry=undone["entry"])
    assert kick["id"] in shelf_of(cast.referee, "abilities")


def test_the_referee_accepts_only_what_they_read(cast):
    proposed = propose(cast.player)
    kick = {"shelf": "abilities", "id": proposed["id"]}
    cast.player.do("edit_in_library", **kick, thing={"damage_dice": 12})
    with pytest.raises(Stale):
        cast.referee.do("accept_proposal", **kick, version=proposed["version"])


def test_declining_and_withdrawing_are_told_to_the_two_concerned(cast):
    before = cast.other.log()
    first, second = propose(cast.player), propose(cast.player, "Bite")
    cast.referee.do("decline_proposal", shelf="abilities", id=first["id"], reason="Too strong")
    cast.player.do("withdraw_proposal", shelf="abilities", id=second["id"])
    assert cast.player.log()[-2:] == [
        "Sam’s proposal Kick is declined: “Too strong”",
        "Sam’s proposal Bite is withdrawn.",
    ]
    assert cast.other.log() == before
    assert 'id="proposals"' not in cast.referee.page("/library")


def test_players_propose_only_where_a_shelf_allows(cast):
    with pytest.raises(Forbidden):
        cast.player.do("propose_for_library", shelf="races", thing={"name": "Moth"})
    with pytest.raises(Forbidden):
        cast.player.do("add_to_library", shelf="abilities", thing={"name": "Kick"})
    assert cast.player.get("/library/races/new").status_code == 403


def test_undo_is_offered_only_on_the_pages_of_what_was_just_changed(harbor):
    tern = add(harbor, "ships", name="Tern")["id"]
    paths = ("/ships", f"/ships/{tern}", "/ships/gull", "/wrecks")
    offered = ["Tern is added" in harbor.referee.page(f"/library{path}") for path in paths]
    assert offered == [True, True, False, False]
    assert "Tern is added" not in harbor.player.page("/library/ships")


def test_a_prepared_fight_is_not_saved_with_a_row_that_has_no_monster(cast):
    groups = [{"monster": "goblin"}, {"count": 2}]

    with pytest.raises(Refusal, match="Monster must be picked") as refusal:
        add(cast, "fights", name="Ambush", groups=groups)

    assert refusal.value.field == "thing.groups.1.monster"
