"""One table at a time on an idle server, against the floor."""

import asyncio
from collections import defaultdict
from statistics import median
from time import perf_counter

from tests.bench.rig import fights, p95, report, serving
from tests.bench.wire import Line, Viewer

TABLES = 20
# Between requests, so that each finds the server idle.
_PAUSE = 0.02


async def play(port, table, times):
    """Every combatant takes damage twice. No state comes round again, so none is in a cache."""
    line, referee = await Line.to(port), table.places[0]
    viewers = [await Viewer().open(port, place) for place in table.places]
    for count, target in enumerate(table.targets * 2, 1):
        await asyncio.sleep(_PAUSE)
        times["floor"].append(await line.ask("POST", f"/floor/{table.campaign}", None))
        await asyncio.sleep(_PAUSE)
        sent = perf_counter()
        answered = await line.tap(referee, "damage", character=target, amount=2, kind="direct")
        last = max([await viewer.until(count) for viewer in viewers])
        times["command"].append(answered)
        times["damage"].append((last - sent) * 1000)
        reader = next((p for p in table.places if p.character == target), table.places[1])
        for page, place in (("sheet", reader), ("table", referee)):
            await asyncio.sleep(_PAUSE)
            times[page].append(await line.ask("GET", place.path, place))
    times["push"] += [size for viewer in viewers for size in viewer.sizes]
    for open_ in (line, *viewers):
        open_.close()


def main():
    warm_up, *tables = fights(TABLES + 1)
    times = defaultdict(list)
    with serving() as server:
        asyncio.run(play(server.port, warm_up, defaultdict(list)))
        for table in tables:
            asyncio.run(play(server.port, table, times))
    floor = median(times["floor"])
    for name, measure in {
        "floor": "The floor",
        "command": "Damage sent, to its answer",
        "damage": "Damage sent, to the last of six viewers",
        "sheet": "Sheet page",
        "table": "Referee’s screen",
    }.items():
        middle = median(times[name])
        report(measure, f"{middle:.1f} ms, {middle / floor:.1f}×; p95 {p95(times[name]):.1f} ms")
    report("One push", f"{median(times['push']):,.0f} bytes")
