"""Searches of a long campaign with a large deck, on the search page, against the floor."""

import asyncio
from collections import defaultdict
from itertools import accumulate
from random import Random
from statistics import median
from urllib.parse import urlencode

from django.db import connection

from campaigns.models import Campaign, Entry, Member
from campaigns.play.demo import Actor
from tests.bench.rig import fights, report, serving, time_floor
from tests.bench.wire import Line

ENTRIES, PAGES, CARDS, RUNS = 100_000, 200, 5000, 9
QUERIES = {
    "in most entries": "damage",
    "in 5 entries": "elodie",
    "in none": "zxqvbnm",
    "one letter": "k",
    "Japanese, in 5": "東京",
    "in the oldest 10,000": "ysolde attacks",
    "in 5,000 secret beats": "cursed",
    "two common words that never meet": "hits misses",
}


def sentences(generator):
    """Made-up words, a few of them common and most of them rare, as in a language."""
    syllables = [c + v for c in "bdfgklmnprstv" for v in "aeiou"]
    words = ["".join(generator.choices(syllables, k=3)) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return lambda length: " ".join(generator.choices(words, cum_weights=weights, k=length))


def beats(number, sentence):
    who = "Ysolde" if number < 10_000 else "Brannoc"
    result = "misses" if number % 3 == 0 else "hits for 4 damage"
    dice = [{"face": number % 6 + 1}] * 4
    told = [{"text": f"{who} attacks and {result}.", "dice": dice}, {"text": sentence(14)}]
    if number % 20_000 == 7:
        told.append({"text": "Élodie は東京へ行く。"})
    if number % 20 == 0:
        told.append({"text": "The cursed blade pulls aside.", "secret": True})
    return told


def fill(campaign):
    sentence = sentences(Random(1))
    members = Member.objects.filter(campaign=campaign)
    referee, member = Actor(members.get(referee=True)), members.filter(referee=False)[0]
    rows = (f"{sentence(2)} {number},{sentence(40)}" for number in range(CARDS))
    referee("import_file", kind="items", text="\n".join(("Name,Text", *rows)))
    for number in range(PAGES):
        text = f"{sentence(300)} [[Page {number // 2}]]"
        referee("write_page", name=f"Page {number}", text=text, secret=sentence(50))
    first = Campaign.objects.get(id=campaign).revision + 1
    alike = {"campaign_id": campaign, "member": member, "as_referee": False, "clock": 0}
    alike |= {"command": "attack", "audience": "table", "answer": {}}
    alike["throws"] = [{"sides": 6, "faces": [1, 2, 3, 4], "label": "the attack"}]
    entries = (
        Entry(number=first + n, key=str(n), beats=beats(n, sentence), **alike)
        for n in range(ENTRIES)
    )
    Entry.objects.bulk_create(entries, batch_size=2000)
    Campaign.objects.filter(id=campaign).update(revision=first + ENTRIES - 1)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


async def _measure(server, table, spare):
    line, times = await Line.to(server.port), defaultdict(list)
    referee, player = table.places[:2]

    def search(place, query):
        return line.ask("GET", f"{place.root}/search?{urlencode({'q': query})}", place)

    times["The first after a start"].append(await search(referee, "damage"))
    for run in range(RUNS):
        await line.tap(referee, "edit_card", card=table.undealt[0], text=f"Draft {run}")
        times["The first after a card has changed"].append(await search(referee, "damage"))
        await line.tap(referee, "edit_page", page=table.page, text=f"Draft {run}")
        times["The first after a page has changed"].append(await search(referee, "damage"))
        for role, place in (("Referee", referee), ("Player", player)):
            for label, query in QUERIES.items():
                await time_floor(server, line, spare, times)
                times[f"{role}, {label}"].append(await search(place, query))
    line.close()
    return times


def main():
    table, spare = fights(2)
    fill(table.campaign)
    with serving() as server:
        times = asyncio.run(_measure(server, table, spare))
    floor = median(times.pop(("floor", "wall")))
    del times["floor", "processor"]
    report(f"The floor, beside {ENTRIES:,} entries and {CARDS:,} cards", f"{floor:.1f} ms")
    for label, found in times.items():
        report(label, f"{median(found):.0f} ms, {median(found) / floor:.1f}×")
