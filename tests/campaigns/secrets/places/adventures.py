"""Adventures, maps and trackers. Each cell of a map has a colour, which stands for a word."""

import re

from PIL import Image, ImageDraw

from campaigns.adventures.models import Adventure, Area, Pin, Place, Showing
from campaigns.trackers.models import Tracker
from tests.campaigns.adventures.running import blocks_of, encoded, facts_of
from tests.campaigns.secrets.playing import PLAYERS, TABLE, readable, step

CELLS, CELL = 4, 32


def _known_maps(play):
    seen = Area.objects.filter(removed=False, revealed=True)
    return play.campaign.maps.filter(removed=False, areas__in=seen).distinct()


@readable
def adventures(play):
    for showing in Showing.objects.filter(campaign=play.campaign, removed=False):
        yield TABLE, (showing.text, play.pictures.get(showing.picture_id))
    for known in _known_maps(play):
        yield TABLE, known.name
        yield TABLE, list(known.pins.filter(removed=False, hidden=False).values_list("text"))
        for area in known.areas.filter(removed=False, revealed=True):
            yield TABLE, play.notes["cells"][area.id]
    clock = type(play.campaign).objects.get(id=play.campaign.id).clock
    for tracker in play.campaign.trackers.filter(removed=False, secret=False).exclude(started=None):
        yield TABLE, (tracker.name, tracker.note if tracker.is_due(clock) else "")


def _place(play, key):
    name, aside, boxed, comment, link, text, box, result = (
        play.word(f"a place’s {part}")
        for part in ("name", "brackets", "boxed text", "comment", "link", "text", "box", "table")
    )
    return (
        f"## {key}. {name} ({aside})\n\n> {boxed} %%{comment}%% [[{link}|someone]]\n{text}\n\n"
        f"- [ ] {box}\n\n| d1 | Table {key} |\n|---|---|\n| 1 | {result} |\n\n"
    )


def an_adventure(play):
    return play.pick(
        Adventure.objects.filter(campaign=play.campaign, removed=False).order_by("created_at")
    )


def a_place(play):
    return play.pick(facts_of(play.referee, an_adventure(play).id).places)


@step(0.2, first=1)
def write_an_adventure(play):
    picture = play.add_picture("an adventure’s picture", "add_picture")["markdown"]
    text = (
        f"# {play.word('an adventure’s name')}\n\n{_place(play, 1)}{picture}\n\n{_place(play, 2)}"
    )
    adventure = play.do("write_adventure", text=text)["adventure"]
    play.ids["part"] += [place.id for place in facts_of(play.referee, adventure).places]


@step()
def rewrite_an_adventure(play):
    adventure = an_adventure(play)
    words = play.words_in(adventure.text)
    text = adventure.text.replace(play.pick(words), play.word("an adventure’s new words"))
    play.do("edit_adventure", adventure=adventure.id, text=text)


@step(2, shows=True)
def enter_a_place(play):
    place = a_place(play)
    play.tell(TABLE, re.sub(r"\(.*", "", place.name))
    play.do("enter_place", place=place.id, show=play.chance(0.5))


@step(2, shows=True, first=1)
def show_a_block(play):
    place = Place.objects.get(id=a_place(play).id)
    block = play.pick(blocks_of(play.referee, place.id))
    play.do("show_block", adventure=place.adventure_id, block=block)
    play.ids["showing"] += play.campaign.showings.values_list("id", flat=True)


@step()
def tick_a_box(play):
    place = Place.objects.get(id=a_place(play).id)
    play.do("tick_box", adventure=place.adventure_id, part=place.id, number=0)


@step(0.3, first=1)
def draw_a_map(play):
    """Its last cell is in no area."""
    picture, words = Image.new("RGB", (CELLS * CELL, CELL)), []
    for at in range(CELLS):
        words.append(play.word("a cell of a map"))
        colour = play.new_colour(words[-1])
        ImageDraw.Draw(picture).rectangle((at * CELL, 0, (at + 1) * CELL, CELL), colour)
    chart = play.do("add_map", name=play.word("a map’s name"), picture=encoded(picture))["map"]
    play.ids["map_id"].append(chart)
    places = [
        place.id
        for adventure in play.ids["adventure"]
        for place in Place.objects.filter(
            adventure=adventure, removed=False, adventure__removed=False
        ).order_by("heading")
    ]
    for at, word in enumerate(words[:-1]):
        box = [[at / CELLS, 0], [(at + 1) / CELLS, 1]]
        place = play.pick([None, *places])
        play.notes["cells"][play.do("add_area", map=chart, points=box, place=place)["area"]] = word


@step(3, shows=True)
def reveal_or_hide_an_area(play):
    play.do(
        play.pick(("reveal_area", "reveal_area", "hide_area")), area=play.pick(play.ids["area"])
    )


@step()
def rename_a_map(play):
    play.do("edit_map", map=play.pick(play.ids["map"]), name=play.word("a map’s new name"))


@step(first=1)
def pin_a_note(play):
    by, where = play.pick(("referee", "referee", *PLAYERS)), {"x": 0.5, "y": 0.5}
    play.do("add_pin", by=by, map=play.pick(play.ids["map"]), text=play.word("a pin"), **where)


@step(shows=True)
def show_or_hide_a_pin(play):
    pin = Pin.objects.get(id=play.pick(play.ids["pin"]))
    play.do("show_pin", pin=pin.id, hidden=not pin.hidden)


@step(first=3)
def add_a_tracker(play):
    """A repeat is due only for a minute, so it has no note."""
    kind = play.pick(("countdown", "repeat", "clock", "event"))
    length = {"segments": 2} if kind == "clock" else {"minutes": play.pick((10, 60))}
    more = {"table": "Table 1"} if kind == "repeat" else {"note": play.word("a tracker’s note")}
    name = play.word("a tracker’s name")
    play.do("add_tracker", name=name, kind=kind, secret=play.chance(0.5), **length, **more)


@step()
def rename_a_tracker(play):
    play.do(
        "edit_tracker",
        tracker=play.pick(play.ids["tracker"]),
        name=play.word("a tracker’s new name"),
    )


@step(2, shows=True)
def move_a_tracker_on(play):
    tracker = Tracker.objects.get(id=play.pick(play.ids["tracker"]))
    if play.chance(0.3):
        play.do("show_tracker", tracker=tracker.id, secret=not tracker.secret)
    elif tracker.kind == "clock":
        play.do("fill_tracker", tracker=tracker.id)
    else:
        play.do("pass_time", amount=25)
