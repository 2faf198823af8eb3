"""Five thousand open pages at tables in mid-fight, with damage dealt at a steady rate."""

import asyncio
import os
import resource
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from tests.bench.rig import fights, p95, report, serving
from tests.bench.wire import Line, Viewer

TABLES, WORKERS, SECONDS = 834, 2, 40
RATES = (25, 50)
# Streams opened before memory is first read, so that code loaded on first use is not counted.
_WARM = 34
_LINES = 40


def _family(pid):
    children = [
        int(c) for f in Path(f"/proc/{pid}/task").glob("*/children") for c in f.read_text().split()
    ]
    return [pid, *children]


def _kilobytes(pid):
    pages = (int(Path(f"/proc/{one}/statm").read_text().split()[1]) for one in _family(pid))
    return sum(pages) * resource.getpagesize() / 1000


def _processor_seconds(pid):
    stats = (
        Path(f"/proc/{one}/stat").read_text().rpartition(")")[2].split() for one in _family(pid)
    )
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


class Room:
    def __init__(self, table, viewers):
        self.table, self.viewers = table, viewers
        self.sent = 0

    async def hit(self, lines, due, generator):
        """Timed from when it was due, so that a backlog counts."""
        self.sent = count = self.sent + 1
        target, line = generator.choice(self.table.targets), await lines.get()
        await line.tap(self.table.places[0], "damage", character=target, amount=1, kind="direct")
        lines.put_nowait(line)
        return (max([await viewer.until(count) for viewer in self.viewers]) - due) * 1000


async def _open(port, tables):
    rooms = []
    for table in tables:
        viewers = await asyncio.gather(*(Viewer().open(port, place) for place in table.places))
        rooms.append(Room(table, viewers))
    return rooms


async def _play(port, rooms, rate, seconds):
    lines, generator = asyncio.Queue(), Random(rate)
    for line in await asyncio.gather(*(Line.to(port) for _ in range(_LINES))):
        lines.put_nowait(line)
    began, hits = perf_counter(), []
    for number, room in zip(range(rate * seconds), cycle(rooms)):
        due = began + number / rate
        await asyncio.sleep(due - perf_counter())
        hits.append(asyncio.create_task(room.hit(lines, due, generator)))
    times = await asyncio.gather(*hits)
    while not lines.empty():
        lines.get_nowait().close()
    return times


async def _measure(server, tables):
    rooms = await _open(server.port, tables[:_WARM])
    await _play(server.port, rooms, 10, 3)
    before, began = _kilobytes(server.pid), perf_counter()
    rooms += await _open(server.port, tables[_WARM:])
    viewers = [viewer for room in rooms for viewer in room.viewers]
    added = sum(len(room.viewers) for room in rooms[_WARM:])
    report(f"Opening {added:,} streams", f"{perf_counter() - began:.0f} s")
    for rate in RATES:
        used = _processor_seconds(server.pid)
        times = await _play(server.port, rooms, rate, SECONDS)
        each = (_processor_seconds(server.pid) - used) * 1000 / len(times)
        missed = sum(abs(room.sent - len(v.arrivals)) for room in rooms for v in room.viewers)
        report(
            f"{len(viewers):,} streams, {rate} commands a second",
            f"median {median(times):.0f} ms, p95 {p95(times):.0f} ms, {missed} missed; "
            f"{each:.1f} ms of the workers’ processor time each",
        )
    report(
        "Memory a stream, caches included", f"{(_kilobytes(server.pid) - before) / added:.0f} KB"
    )
    for viewer in viewers:
        viewer.close()


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    tables = fights(TABLES)
    with serving("--workers", str(WORKERS)) as server:
        asyncio.run(_measure(server, tables))
