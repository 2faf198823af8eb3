"""Taps at a table with a large journal or deck, whose pages are open, against a small one."""

import asyncio
from collections import defaultdict
from statistics import median
from time import perf_counter

from campaigns.engine.db.bulk import Batch
from campaigns.models import Campaign, Member, Page
from sheets.models import Card
from tests.bench.evening import Evening
from tests.bench.rig import PAUSE, fights, report, serving
from tests.bench.wire import Line, Viewer

SMALL, PAGES, CARDS, LOOT, ROUNDS = 50, 1500, 5000, 200, 20
_TEXT = "Green with age, and always wet. It fits no door that you have found. " * 5


def _add_pages(table, count):
    by = Member.objects.get(campaign=table.campaign, founder=True)
    alike = {"campaign_id": table.campaign, "by": by, "kind": "lore"}
    texts = (f"{_TEXT} See [[Page {number // 2}]]." for number in range(count))
    Batch([Page(name=f"Page {n}", text=text, **alike) for n, text in enumerate(texts)]).insert()


def _add_cards(table, count, place="deck"):
    alike = {"deck": Campaign.objects.get(id=table.campaign).deck, "kind": "item", "text": _TEXT}
    cards = [Card(name=f"Thing {number}", place=place, **alike) for number in range(count)]
    Batch(cards).insert()
    return [card.id for card in cards]


async def _open(server, line, table, paths):
    """The first few people have these pages open, and the rest their usual ones."""
    evening = Evening(table)
    for at, path in enumerate(paths):
        evening.viewers[at] = Viewer(table.places[at], table.places[at].root + path)
    await evening.load(line)
    await evening.connect(server.port)
    return evening


async def _time(evening, sending):
    await asyncio.sleep(PAUSE)
    sent = perf_counter()
    await sending
    return (await evening.seen(evening.sent) - sent) * 1000


async def _compare(server, name, tables, paths):
    line, times = await Line.to(server.port), defaultdict(list)
    evenings = [await _open(server, line, table, paths(table)) for table in tables]
    for kind, rounds in (("roll", ROUNDS), ("gold", ROUNDS), ("card", 4), ("journal edit", 5)):
        for turn in range(rounds):
            for evening in evenings:
                times[kind, evening].append(await _time(evening, evening.send(line, kind, turn)))
        small, large = (median(times[kind, evening]) for evening in evenings)
        report(f"{kind}, {name}", f"{large / small:.2f}× ({large:.1f} ms against {small:.1f})")
    for open_ in (line, *evenings):
        open_.close()


async def _claim(server, table, cards):
    line, times = await Line.to(server.port), []
    evening, player = await _open(server, line, table, ()), table.places[1]
    for card in cards[:10]:
        evening.sent += 1
        claim = line.tap(player, "claim_card", card=card, character=player.character)
        times.append(await _time(evening, claim))
    size = median(map(sum, zip(*(viewer.sizes for viewer in evening.viewers), strict=True)))
    report(f"Claiming one card of {LOOT}", f"{median(times):.0f} ms, {size / 1000:.0f} KB to six")
    evening.close()
    line.close()


def _journal(table):
    return ("/story", "/story", f"/journal/{table.page}")


def _deck(table):
    return ("/cards", "/pack", "/pack")


def main():
    *tables, looters = fights(5)
    for table, count in zip(tables[:2], (SMALL, PAGES), strict=True):
        _add_pages(table, count)
    for table, count in zip(tables[2:], (SMALL, CARDS), strict=True):
        _add_cards(table, count)
    loot = _add_cards(looters, LOOT, "loot")
    with serving() as server:
        asyncio.run(_compare(server, f"{PAGES:,} pages against {SMALL}", tables[:2], _journal))
        asyncio.run(_compare(server, f"{CARDS:,} cards against {SMALL}", tables[2:], _deck))
        asyncio.run(_claim(server, looters, loot))
