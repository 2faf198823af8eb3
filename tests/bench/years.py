"""A campaign of ten years against a young one, taking turns on one server."""

import asyncio
from collections import defaultdict
from statistics import median

from campaigns.models import Campaign
from tests.bench.long_campaign import lengthen
from tests.bench.rig import fights, report, serving
from tests.bench.wire import Line

ENTRIES, SESSIONS, ROUNDS = 100_000, 500, 200


async def _measure(port, tables):
    line, times = await Line.to(port), defaultdict(list)
    for number in range(ROUNDS):
        for age, table in enumerate(tables):
            referee, player = table.places[0], table.places[1 + number % 5]
            gift = {"character": player.character, "amount": 1}
            times["Command", age].append(await line.tap(referee, "add_gold", **gift))
            times["Sheet", age].append(await line.ask("GET", player.path, player))
            times["Table", age].append(await line.ask("GET", referee.path, referee))
    line.close()
    return times


def main():
    tables = fights(2)
    lengthen(Campaign.objects.get(id=tables[1].campaign), entries=ENTRIES, sessions=SESSIONS)
    with serving() as server:
        times = asyncio.run(_measure(server.port, tables))
    for name in ("Sheet", "Table", "Command"):
        young, old = (median(times[name, age]) for age in (0, 1))
        report(
            f"{name}, after {SESSIONS} sessions and {ENTRIES:,} entries",
            f"{old / young:.2f}× ({old:.1f} ms against {young:.1f})",
        )
