"""Five thousand open pages: a restart under them, then an evening's mix at a steady rate."""

import asyncio
import resource
from collections import defaultdict
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from tests.bench.evening import KINDS, Evening
from tests.bench.fight import GAMES
from tests.bench.rig import fights, kilobytes, p95, processor_ms, report, serving
from tests.bench.wire import Line

TABLES, WORKERS, SECONDS = 834, 2, 40
RATES = (25, 50)
# Tables that play before memory is first read, so that code loaded on first use is not counted.
_WARM = 34
_LINES = 40
# How many tables load or connect at once.
_AT_ONCE = 4


async def _in_turn(evenings, work):
    waiting = iter(evenings)

    async def take_turns():
        for evening in waiting:
            await work(evening)

    await asyncio.gather(*(take_turns() for _ in range(_AT_ONCE)))


async def _load(port, evening):
    line = await Line.to(port)
    await evening.load(line)
    line.close()


def _script(evening):
    """Each table has the kinds in an order of its own."""
    kinds = Random(evening.table.campaign).sample(KINDS, len(KINDS))
    return ((kind, turn) for turn in range(4) for kind in kinds)


async def _play(port, scripts, rate, seconds):
    lines, times = asyncio.Queue(), defaultdict(list)
    for line in await asyncio.gather(*(Line.to(port) for _ in range(_LINES))):
        lines.put_nowait(line)

    async def tap(evening, due, kind, turn):
        """Timed from when it was due, so that a backlog counts."""
        line = await lines.get()
        count = evening.sent + 1
        await evening.send(line, kind, turn)
        lines.put_nowait(line)
        times[evening.table.game, kind].append((await evening.seen(count) - due) * 1000)

    began, taps = perf_counter(), []
    for number, (evening, script) in zip(range(rate * seconds), cycle(scripts)):
        due = began + number / rate
        await asyncio.sleep(due - perf_counter())
        taps.append(asyncio.create_task(tap(evening, due, *next(script))))
    await asyncio.gather(*taps)
    while not lines.empty():
        lines.get_nowait().close()
    return times


async def _measure(server, tables):
    port, evenings = server.port, [Evening(table) for table in tables]
    scripts = [(evening, _script(evening)) for evening in evenings]
    await _in_turn(evenings, lambda evening: _load(port, evening))
    server.stop()
    server.start(afresh=True)
    await _in_turn(evenings[:_WARM], lambda evening: evening.connect(port))
    await _play(port, scripts[:_WARM], 10, 4)
    before, began = kilobytes(server), perf_counter()
    await _in_turn(evenings[_WARM:], lambda evening: evening.connect(port))
    added = sum(len(evening.viewers) for evening in evenings[_WARM:])
    report(f"Reopening {added:,} streams after a restart", f"{perf_counter() - began:.0f} s")
    for rate in RATES:
        used = processor_ms(server)
        times = await _play(port, scripts, rate, SECONDS)
        every = [one for kind in times.values() for one in kind]
        missed = sum(abs(e.sent - len(viewer.arrivals)) for e in evenings for viewer in e.viewers)
        report(
            f"{6 * len(evenings):,} streams, {rate} commands a second",
            f"median {median(every):.0f} ms, p95 {p95(every):.0f} ms, {missed} missed; "
            f"{(processor_ms(server) - used) / len(every):.1f} ms of the workers’ processor each",
        )
        for game in GAMES:
            kinds = (f"{k} {median(times[game, k]):.0f}/{p95(times[game, k]):.0f}" for k in KINDS)
            report(f"{game}, median/p95 ms", ", ".join(kinds))
        report("Memory a stream, caches included", f"{(kilobytes(server) - before) / added:.0f} KB")
    for evening in evenings:
        evening.close()


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    tables = fights(TABLES // len(GAMES), GAMES)
    Random(0).shuffle(tables)
    with serving("--workers", str(WORKERS)) as server:
        asyncio.run(_measure(server, tables))
