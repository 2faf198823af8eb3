"""Maps: what is revealed reaches the table, and nothing else does."""

import io

import pytest
from django.test import Client
from PIL import Image, ImageDraw

from campaigns.adventures.maps.shapes import Bounds, mask_of, middle_of
from campaigns.adventures.selectors.maps import current_map, map_view
from campaigns.archives.commands.deletion import purge_expired
from campaigns.archives.export import write_own_copy
from campaigns.displays.tv_keys import tv_key
from rules.refusal import Forbidden, NotFound, Refusal
from sheets.models import Picture
from tests.campaigns.adventures.running import (
    GREEN,
    LEFT,
    MAGENTA,
    RIGHT,
    encoded,
    opened,
    places_of,
    shows,
    two_halves,
    write,
)
from tests.campaigns.api.scripts import Script
from tests.campaigns.archives.everything import archive_of, files_in, text_in, written
from tests.campaigns.archives.test_archives import imported
from tests.campaigns.archives.test_erasing import pass_days


def add_map(cast, picture=None, **more):
    return cast.referee.do(
        "add_map", name="Keep", picture=encoded(picture or two_halves()), **more
    )["map"]


def add_area(cast, chart, points, **more):
    return cast.referee.do("add_area", map=chart, points=points, **more)["area"]


def players_pictures(cast, chart):
    """By every way that a player or the TV can get one."""
    tv = f"/tv/{cast.campaign.id}/{tv_key(cast.campaign, inviting=False)}/maps/{chart}"
    yield opened(Script(cast.player).get(f"maps/{chart}/picture"))
    for query in ("", "?size=overview", "?v=whole"):
        yield opened(cast.player.get(f"/maps/{chart}/picture{query}"))
        yield opened(Client().get(tv + query))
    yield Image.open(
        io.BytesIO(files_in(written(write_own_copy, cast.player))[f"pictures/{chart}.jpg"])
    )


@pytest.mark.parametrize("size", [(400, 200), (3300, 1700)])
def test_no_hidden_pixel_reaches_a_player_even_at_an_areas_edge(cast, size):
    chart = add_map(cast, two_halves(*size))
    left, right = add_area(cast, chart, LEFT), add_area(cast, chart, RIGHT)
    # Whatever the server has kept of a referee's picture is not theirs.
    assert opened(cast.referee.get(f"/maps/{chart}/picture")).size == size
    assert Script(cast.player).read("maps") == []
    assert cast.player.get(f"/maps/{chart}/picture").status_code == 404

    cast.referee.do("reveal_area", area=left)
    assert {(shows(p, GREEN), shows(p, MAGENTA)) for p in players_pictures(cast, chart)} == {
        (True, False)
    }
    revealed = cast.referee.do("reveal_area", area=right)
    assert all(shows(picture, MAGENTA) for picture in players_pictures(cast, chart))
    cast.referee.do("undo", entry=revealed["entry"])
    assert not any(shows(picture, MAGENTA) for picture in players_pictures(cast, chart))


def test_revealed_areas_meet_without_a_seam(cast):
    chart = add_map(cast, Image.new("RGB", (3300, 200), GREEN))
    for half in (LEFT, RIGHT):
        add_area(cast, chart, half, revealed=True)

    assert opened(cast.player.get(f"/maps/{chart}/picture")).getextrema()[1][0] > 180


def test_a_hidden_area_changes_nothing_that_a_player_gets(cast):
    chart = add_map(cast)
    add_area(cast, chart, LEFT, revealed=True)

    def seen():
        picture = cast.player.get(f"/maps/{chart}/picture").content
        return (
            picture,
            map_view(cast.player.viewer, chart),
            Script(cast.player).read("maps"),
            cast.player.log(),
        )

    before = seen()
    add_area(cast, chart, [[0.45, 0.2], [0.9, 0.3], [0.7, 0.9]])
    cast.referee.do("add_pin", map=chart, x=0.1, y=0.1, text="Trap")

    assert seen() == before


def test_a_hidden_area_within_a_revealed_one_is_painted_over(cast):
    picture = Image.new("RGB", (400, 200), GREEN)
    ImageDraw.Draw(picture).rectangle((160, 80, 239, 119), MAGENTA)
    chart = add_map(cast, picture)
    vault = add_area(cast, chart, [[0.4, 0.4], [0.6, 0.6]])
    add_area(cast, chart, [[0, 0], [1, 1]], revealed=True)

    seen = opened(cast.player.get(f"/maps/{chart}/picture"))

    assert not shows(seen, MAGENTA)
    assert seen.getextrema()[1][0] > 170, "no hole in the green gives its outline away"
    cast.referee.do("reveal_area", area=vault)
    assert shows(opened(cast.player.get(f"/maps/{chart}/picture")), MAGENTA)


def test_a_revealed_room_is_seen_within_a_hidden_wing_of_a_revealed_castle(cast):
    picture = Image.new("RGB", (400, 200), GREEN)
    ImageDraw.Draw(picture).rectangle((160, 80, 239, 119), MAGENTA)
    chart = add_map(cast, picture)
    add_area(cast, chart, [[0.4, 0.4], [0.6, 0.6]], revealed=True)
    add_area(cast, chart, [[0.2, 0.2], [0.8, 0.8]])
    add_area(cast, chart, [[0, 0], [1, 1]], revealed=True)

    assert shows(opened(cast.player.get(f"/maps/{chart}/picture")), MAGENTA)


def test_revealing_the_whole_map_leaves_no_area_hidden_and_undoes(cast):
    chart = add_map(cast)
    add_area(cast, chart, RIGHT)

    revealed = cast.referee.do("reveal_map", map=chart)
    cast.referee.do("reveal_map", map=chart)

    seen = opened(cast.player.get(f"/maps/{chart}/picture"))
    assert shows(seen, MAGENTA)
    assert shows(seen, GREEN)
    cast.referee.do("undo", entry=revealed["entry"])
    assert cast.player.get(f"/maps/{chart}/picture").status_code == 404


def test_entering_reveals_the_area_and_moves_the_marker_between_maps(cast):
    adventure = write(cast.referee, "## 1. Gate\n## 2. Pit\n## 3. Road")
    gate, pit, road = places_of(cast.referee, adventure)
    upper, lower = add_map(cast), add_map(cast)
    add_area(cast, upper, LEFT, place=gate)
    add_area(cast, lower, RIGHT, place=pit)

    def markers():
        return {one["id"]: one["marker"] for one in Script(cast.player).read("maps")}

    cast.referee.do("enter_place", place=gate)
    assert markers() == {upper: [0.25, 0.5]}
    entered = cast.referee.do("enter_place", place=pit)
    assert markers() == {upper: None, lower: [0.75, 0.5]}
    cast.referee.do("undo", entry=entered["entry"])
    assert (markers(), current_map(cast.player.viewer).id) == ({upper: [0.25, 0.5]}, upper)
    cast.referee.do("enter_place", place=road)
    assert markers() == {upper: None}


def test_the_marker_stands_inside_a_bent_area():
    bent = ((0, 0), (0.2, 0), (0.2, 0.8), (1, 0.8), (1, 1), (0, 1))
    assert middle_of(bent) == (0.1, 0.5)


def test_pins(cast):
    chart, where = add_map(cast), {"x": 0.2, "y": 0.4}
    with pytest.raises(NotFound):
        cast.player.do("add_pin", map=chart, text="Early", **where)
    add_area(cast, chart, LEFT, revealed=True)
    own = cast.player.do("add_pin", map=chart, text="<b>Bats", **where)["pin"]
    hidden = cast.referee.do("add_pin", map=chart, text="Pit", **where)["pin"]

    def pins():
        return [pin.text for pin in map_view(cast.other.viewer, chart).pins]

    assert pins() == ["<b>Bats"]
    assert "&lt;b&gt;Bats" in cast.other.page(f"/maps/{chart}")
    with pytest.raises(Forbidden):
        cast.other.do("remove_pin", pin=own)
    cast.referee.do("show_pin", pin=hidden)
    cast.player.do("remove_pin", pin=own)
    assert pins() == ["Pit"]


def test_an_undo_does_not_give_a_known_map_its_secret_name(cast):
    chart = add_map(cast)
    renamed = cast.referee.do("edit_map", map=chart, name="Cellar")
    add_area(cast, chart, LEFT, revealed=True)

    with pytest.raises(Refusal, match="what was secret"):
        cast.referee.do("undo", entry=renamed["entry"])


@pytest.mark.parametrize(
    ("picture", "why"),
    [
        ("bm90IGEgcGljdHVyZQ==", "could not be read"),
        (encoded(Image.new("1", (8001, 10))), "8,000 pixels a side"),
        (encoded(Image.new("1", (20_000, 20_000))), "8,000 pixels a side"),
    ],
    ids=("text", "wide", "huge"),
)
def test_what_cannot_be_a_map_is_refused_and_nothing_is_kept(cast, picture, why):
    with pytest.raises(Refusal, match=why):
        cast.referee.do("add_map", name="Keep", picture=picture)
    assert not Picture.objects.exists()


@pytest.mark.parametrize(
    "points",
    [[], [[0, 0]], [[0, 0], [2, 1]], [[0, 0], [0.5, 0.5], [1, 1]], [[0, 0, 0]] * 3, ["a,b"]],
)
def test_points_that_make_no_area_are_refused(cast, points):
    with pytest.raises(Refusal):
        add_area(cast, add_map(cast), points)


def test_a_large_map_comes_through_an_archive(cast):
    chart = add_map(cast, two_halves(3300, 1700))
    add_area(cast, chart, LEFT, revealed=True)

    copy = imported(archive_of(cast.referee))

    (there,) = Script(copy).read("maps")
    assert (
        copy.get(f"/maps/{there['id']}/picture").content
        == cast.referee.get(f"/maps/{chart}/picture").content
    )


def test_thirty_days_after_their_removal_they_are_erased(cast):
    plate = cast.referee.do("add_picture", picture=encoded(two_halves()))["markdown"]
    adventure = write(cast.referee, f"## 1. Gate\nzyxgone {plate}")
    cast.referee.do("edit_adventure", adventure=adventure, text="## 1. zyxgone")
    chart = add_map(cast, two_halves(3300, 100), adventure=adventure)
    add_area(cast, chart, LEFT, place=places_of(cast.referee, adventure)[0])
    cast.referee.do("remove_map", map=chart)
    removal = cast.referee.do("remove_adventure", adventure=adventure)
    pass_days(31)

    purge_expired()

    archive = archive_of(cast.referee)
    assert "zyxgone" not in text_in(archive)
    assert not Picture.objects.exists()
    assert "Adventures" in imported(archive).page("/adventures")
    with pytest.raises(Refusal, match="cannot be undone"):
        cast.referee.do("undo", entry=removal["entry"])


@pytest.mark.parametrize(("across", "down"), [(30, 30), (1, 900), (900, 1)])
def test_a_revealed_area_is_compared_with_few_of_the_hidden(monkeypatch, across, down):
    def cell(x, y, inset):
        left, top, right, bottom = x + inset, y + inset, x + 1 - inset, y + 1 - inset
        return Bounds(left / across, top / down, right / across, bottom / down).corners

    cells = [(x, y) for x in range(across) for y in range(down)]
    rooms, closets = ([cell(x, y, inset) for x, y in cells] for inset in (0, 0.25))
    compared, holds = [], Bounds.holds
    monkeypatch.setattr(Bounds, "holds", lambda box, at: compared.append(at) or holds(box, at))

    assert mask_of(rooms[::2], closets).covered == tuple(closets[::2])
    assert len(compared) <= 450 * min(across, down)
