"""An evening's mix of commands at one table, with its six pages open."""

import asyncio

from tests.bench.wire import Viewer

KINDS = ("attack", "damage", "card", "note", "roll", "gold", "journal edit", "undo")


class Evening:
    def __init__(self, table):
        self.table, self.viewers = table, [Viewer(place) for place in table.places]
        self.sent = 0

    async def load(self, line):
        for viewer in self.viewers:
            await viewer.load(line)

    async def connect(self, port):
        await asyncio.gather(*(viewer.connect(port) for viewer in self.viewers))

    def close(self):
        for viewer in self.viewers:
            viewer.close()

    async def send(self, line, kind, turn):
        """Returns the milliseconds until the answer. Each `turn` has another player and foe."""
        self.sent += 1
        place, command, args = self._tap(kind, turn)
        return await line.tap(place, command, **args)

    async def seen(self, count):
        """When the last viewer had the entry of the command with this number."""
        return max([await viewer.until(count) for viewer in self.viewers])

    def _tap(self, kind, turn):
        table = self.table
        referee, player = table.places[0], table.places[1 + turn % 5]
        hero, foe = {"character": player.character}, table.foes[turn % 4]
        hurt = {"character": foe} if turn % 2 else hero
        damage = ("damage", hurt | {"amount": 2, "kind": "direct"})
        return {
            "attack": (player, "attack", hero | {"target": foe}),
            "damage": (referee, *(damage if table.game == "kiwf" else ("wound", hurt))),
            "card": (referee, "give_card", hero | {"card": table.undealt[turn % 4]}),
            "note": (player, "note", {"text": f"We count {turn + 2} doors."}),
            "roll": (player, "roll", hero | {"expression": f"2d6+{turn}"}),
            "gold": (referee, "add_gold", hero | {"amount": turn + 1}),
            "journal edit": (
                player,
                "edit_page",
                {"page": table.page, "text": f"[[Wren]] counted {turn + 2} stilts."},
            ),
            "undo": (referee, "undo", {"entry": table.undoable[turn % 5]}),
        }[kind]
