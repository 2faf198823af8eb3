"""A long adventure and a large map: opening, entering, revealing, and other taps meanwhile."""

import asyncio
import html
import io
import re
from base64 import b64encode
from collections import defaultdict
from random import Random
from statistics import median
from time import perf_counter

from PIL import Image, ImageDraw, ImageFilter

from campaigns.adventures.models import Adventure
from campaigns.models import Member
from campaigns.play.demo import Actor
from tests.bench.rig import PAUSE, fights, report, serving, time_floor
from tests.bench.wire import Line, Viewer

PLACES, SIDE, TRIES = 200, 4000, 15
_PLACE = """## {n}. Vault {n}

> Dust lies thick on the shelves, and something has walked through it lately. A draught from the
> far door makes the torches lean.

[[fight: 2d4 Goblin]] squabble over 3d6*10 gold and [[Relic 3]]. A [[check: Brains]] finds the way
on to room {next}. They have heard of [[Saltmarsh]], and lie about it.

- [ ] The shelves are searched

"""
_OVERVIEW = re.compile(r' src="([^"]*size=overview)"')


def painted_map():
    """Textured all over, as a bought map is, since that is what is slow to compress."""
    random = Random(0)
    noise = Image.frombytes("RGB", (SIDE // 4, SIDE // 4), random.randbytes(3 * (SIDE // 4) ** 2))
    picture = noise.filter(ImageFilter.GaussianBlur(1)).resize((SIDE, SIDE))
    draw = ImageDraw.Draw(picture)
    for at in range(0, SIDE, 70):
        draw.line((at, 0, at, SIDE), "black", 2)
        draw.line((0, at, SIDE, at), "black", 2)
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=90)
    return b64encode(file.getvalue()).decode()


def prepare(table):
    """Out of its fight, with an area for each place. Returns the adventure's row."""
    referee = Actor(Member.objects.get(campaign=table.campaign, referee=True))
    text = "".join(_PLACE.format(n=n, next=n % PLACES + 1) for n in range(1, PLACES + 1))
    adventure = Adventure.objects.get(id=referee("write_adventure", text=text)["adventure"])
    began = perf_counter()
    table.map = referee("add_map", name="Vaults", picture=painted_map())["map"]
    report(f"Painting and adding a map of {SIDE:,} px", f"{perf_counter() - began:.1f} s")
    table.parts, table.areas = [part["id"] for part in adventure.outline[1:]], []
    for n, place in enumerate(table.parts):
        x, y = n % 15 / 15, n // 15 / 14
        box = [[x, y], [x + 1 / 15, y + 1 / 14]]
        table.areas.append(referee("add_area", map=table.map, points=box, place=place)["area"])
    # Most of the map is known already, which is the costly case.
    for area in table.areas[2 * TRIES :]:
        referee("reveal_area", area=area)
    for kind in ("countdown", "repeat"):
        referee("add_tracker", name=kind, kind=kind, minutes=60)
    table.adventure = adventure.id


class Phone(Viewer):
    """It fetches each picture that is pushed to it, as a browser would."""

    async def _message(self):
        message, size = await super()._message()
        if found := _OVERVIEW.search("".join(message.get("panels", ()))):
            self.picture = html.unescape(found[1])
        return message, size

    async def sees(self, count, line):
        await self.until(count)
        await line.ask("GET", self.picture, self._place)
        assert line.body.startswith(b"\xff\xd8")
        return perf_counter()


async def open_pages(server, table, line):
    """Run, and six phones, of which one is a player's second."""
    pages = [Viewer(table.places[0]), *map(Phone, [*table.places[1:], table.places[1]])]
    for page in pages:
        await page.load(line)
        await page.connect(server.port)
    return pages


async def until_all_have(pages, line, place, command, **args):
    sent, count = perf_counter(), len(pages[0].arrivals) + 1
    await line.tap(place, command, **args)
    arrivals = [await page.until(count) for page in pages]
    await asyncio.sleep(PAUSE)
    return (max(arrivals) - sent) * 1000


async def measure(server, table, plain, spare, times):
    line, referee = await Line.to(server.port), table.places[0]
    pages, others = [await open_pages(server, one, line) for one in (table, plain)]
    for turn in range(2 * TRIES):
        await time_floor(server, line, spare, times)
        for name, one, open_ in (("with", table, pages), ("without", plain, others)):
            player = one.places[1 + turn % 5]
            for command, place, args in (
                ("roll", player, {"expression": "2d6"}),
                ("add_gold", player, {"character": player.character, "amount": 1}),
                ("pass_time", one.places[0], {"amount": 1}),
            ):
                times[command, name].append(
                    await until_all_have(open_, line, place, command, **args)
                )
            times["Run", name].append(await line.ask("GET", one.places[0].path, one.places[0]))
        await line.ask("GET", path := f"{referee.root}/adventures/{table.adventure}", referee)
        await asyncio.sleep(PAUSE)
        times["page"].append(await line.ask("GET", path, referee))

    phones, lines = pages[1:], [await Line.to(server.port) for _ in pages[1:]]
    for turn in range(2 * TRIES):
        reveal = ("reveal_area", {"area": table.areas[turn]})
        command, args = ("enter_place", {"place": table.parts[turn]}) if turn % 2 else reveal
        sent, count = perf_counter(), len(phones[0].arrivals) + 1
        await line.tap(referee, command, **args)
        seen = asyncio.gather(
            *(one.sees(count, own) for one, own in zip(phones, lines, strict=True))
        )
        while not seen.done():
            meanwhile = until_all_have(others, line, plain.places[1], "roll", expression="d6")
            times["meanwhile"].append(await meanwhile)
        times[command].append((max(await seen) - sent) * 1000)
        times["bytes"].append(len(lines[0].body) / 1000)
        full = f"{referee.root}/maps/{table.map}/picture"
        times["full"].append(await line.ask("GET", full, table.places[1]))
    for one in (*pages, *others, *lines, line):
        one.close()


def main():
    spare, plain, table = fights(3)
    for one in (plain, table):
        Actor(Member.objects.get(campaign=one.campaign, referee=True))("end_fight")
    prepare(table)
    times = defaultdict(list)
    with serving() as server:
        asyncio.run(measure(server, table, plain, spare, times))
    floor = median(times["floor", "wall"])

    def spread(key):
        return f"median {median(times[key]):.0f} ms, worst {max(times[key]):.0f} ms"

    report("The floor", f"{floor:.1f} ms")
    for name, key in (
        (f"An adventure of {PLACES} places", "page"),
        ("Run with it", ("Run", "with")),
    ):
        report(f"{name}, warm", f"{spread(key)}; {median(times[key]) / floor:.1f}×")
    for command in ("reveal_area", "enter_place"):
        report(f"{command}, until six phones have the picture", spread(command))
    report("That picture", f"{median(times['bytes']):.0f} KB")
    report("The full-size picture, on zooming in", spread("full"))
    report("A roll at another table meanwhile", spread("meanwhile"))
    for name in ("roll", "add_gold", "pass_time", "Run"):
        with_it, without = (median(times[name, one]) for one in ("with", "without"))
        report(
            f"{name}, with them and without",
            f"{with_it:.1f} ms, {without:.1f} ms; {with_it / without:.2f}×",
        )
