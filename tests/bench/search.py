"""Time searches of a long campaign, through the API."""

from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

from django.db import connection

from campaigns.models import Campaign, Entry
from tests.bench.rig import empty_database
from tests.campaigns.api.scripts import Script
from tests.cast import make_cast

ENTRIES, PAGES, CARDS, RUNS = 100_000, 200, 100, 15
QUERIES = {
    "in most entries": "damage",
    "in 5 entries": "elodie",
    "in none": "zxqvbnm",
    "one letter": "k",
    "Japanese, in 5": "東京",
    "in the oldest 10,000": "ysolde",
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


def fill(cast):
    sentence, member = sentences(Random(1)), cast.player.member
    for name in "ABCDEF":
        hero = cast.player.create(name)
    for number in range(CARDS):
        card = cast.referee.do("create_card", kind="item", name=sentence(2), text=sentence(40))
        if number % 4 == 0:
            cast.referee.do("give_card", card=card["card"], character=hero)
    for number in range(PAGES):
        text = f"{sentence(300)} [[Page {number // 2}]]"
        cast.referee.do("write_page", name=f"Page {number}", text=text, secret=sentence(50))
    first = Campaign.objects.get().revision + 1
    alike = {"campaign": cast.campaign, "member": member, "as_referee": False, "clock": 0}
    alike |= {"command": "attack", "audience": "table", "answer": {}}
    alike["throws"] = [{"sides": 6, "faces": [1, 2, 3, 4], "label": "the attack"}]
    entries = (
        Entry(number=first + n, key=str(n), beats=beats(n, sentence), **alike)
        for n in range(ENTRIES)
    )
    Entry.objects.bulk_create(entries, batch_size=2000)
    Campaign.objects.update(revision=first + ENTRIES - 1)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def processor_time():
    """Seconds used here and by a PostgreSQL on this Linux machine, however busy that is."""
    if connection.vendor != "postgresql":
        return process_time()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
            " AND backend_type = 'client backend' AND client_addr IS NULL"
        )
        counts = [Path(f"/proc/{pid}/schedstat") for (pid,) in cursor.fetchall()]
    used = (int(count.read_text().split()[0]) / 1e9 for count in counts if count.exists())
    return process_time() + sum(used)


def main():
    empty_database()
    cast = make_cast()
    fill(cast)
    print(f"{connection.vendor}: {ENTRIES:,} entries, {PAGES} pages, {CARDS} cards")
    for role in ("referee", "player"):
        script = Script(getattr(cast, role))
        for label, query in QUERIES.items():
            times, before = [], processor_time()
            for _ in range(RUNS):
                began = perf_counter()
                hits = script.read("search", q=query, limit=30)
                times.append((perf_counter() - began) * 1000)
            print(
                f"{role:8}{label:34}{len(hits):3} hits: median {median(times):4.0f} ms, "
                f"best {min(times):4.0f}, first {times[0]:4.0f}, "
                f"processor {(processor_time() - before) * 1000 / RUNS:4.0f}"
            )
