"""An evening's mix at one table at a time on an idle server, against the floor."""

import asyncio
from collections import defaultdict
from statistics import median
from time import perf_counter

from tests.bench.evening import KINDS, Evening
from tests.bench.fight import GAMES
from tests.bench.rig import PAUSE, fights, p95, processor_ms, report, serving, time_floor
from tests.bench.wire import Line

TABLES, TURNS = 10, 4


async def play(server, table, spare, times):
    """No state comes round again, so nothing that has changed is found in a cache."""
    line, evening = await Line.to(server.port), Evening(table)
    await evening.load(line)
    await evening.connect(server.port)
    await asyncio.sleep(PAUSE)
    for turn in range(TURNS):
        for kind in KINDS:
            await time_floor(server, line, spare, times)
            used, sent = processor_ms(server), perf_counter()
            times[kind, "answer"].append(await evening.send(line, kind, turn))
            times[kind, "wall"].append((await evening.seen(evening.sent) - sent) * 1000)
            await asyncio.sleep(PAUSE)
            times[kind, "processor"].append(processor_ms(server) - used)
            times[kind, "bytes"].append(sum(viewer.sizes[-1] for viewer in evening.viewers))
            for page, place in (("sheet", table.places[1 + turn]), ("table", table.places[0])):
                times[page, kind].append(await line.ask("GET", place.path, place))
                await asyncio.sleep(PAUSE)
    evening.close()
    line.close()


def _report(times):
    floor, floors = median(times["floor", "wall"]), median(times["floor", "processor"])
    report("The floor", f"{floor:.1f} ms; processor {floors:.1f} ms")
    for kind in KINDS:
        wall, used = times[kind, "wall"], median(times[kind, "processor"])
        report(
            f"{kind}, until six viewers have it",
            f"{median(wall):.1f} ms, {median(wall) / floor:.1f}×; p95 {p95(wall):.1f} ms; "
            f"answered in {median(times[kind, 'answer']):.1f} ms; "
            f"processor {used:.1f} ms, {used / floors:.1f}×; "
            f"{median(times[kind, 'bytes']) / 1000:.1f} KB pushed",
        )
    for page, name in (("sheet", "A sheet"), ("table", "The referee’s screen")):
        middle = median(one for kind in KINDS for one in times[page, kind])
        worst, kind = max((median(times[page, kind]), kind) for kind in KINDS)
        report(
            f"{name}, just after a change",
            f"{middle:.1f} ms, {middle / floor:.1f}×; "
            f"at worst {worst:.1f} ms, {worst / floor:.1f}×, after {kind}",
        )


def main():
    tables = fights(TABLES + 2, GAMES)
    with serving() as server:
        for game in GAMES:
            spare, warm_up, *measured = (table for table in tables if table.game == game)
            asyncio.run(play(server, warm_up, spare, defaultdict(list)))
            times = defaultdict(list)
            for table in measured:
                asyncio.run(play(server, table, spare, times))
            print(game)
            _report(times)
