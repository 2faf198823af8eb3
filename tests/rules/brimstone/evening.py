"""A Brimstone table for tests, played with scripted dice. A creature's id is its name."""

from dataclasses import replace
from itertools import count
from random import Random

from rules.dice.source import Dice
from rules.games.brimstone import GAME
from rules.games.brimstone.content import Skill, Weapon
from rules.games.brimstone.options import Options
from rules.games.brimstone.state import Attributes, Magic, Scene, Sheet, Threat, Vigour
from rules.table import Creature, Table, ViewerRights

REFEREE = ViewerRights(referee=True)


class Evening:
    def __init__(self, **options):
        ids = (f"id{number}" for number in count())
        library = {shelf.key: shelf.starters() for shelf in GAME.shelves}
        self.table = Table({}, Scene(), Options(**options), REFEREE, ids.__next__, library=library)
        self.last = None

    def hero(self, name="Wren", *, vigour=10, most=20, **more):
        """Fortitude 2, Finesse 3, Wits 1, armor 3, a d8 sword and a d6 in Blades."""
        usual = {
            "attributes": Attributes(2, 3, 1, 0, -1),
            "armor": 3,
            "magic": Magic(3),
            "skills": (Skill("Blades", "d6", weaponry=True), Skill("Climbing", "d4")),
            "weapons": (Weapon("Sword", "d8", "Blades"),),
        }
        sheet = Sheet(Vigour(most, most), **usual | more)
        self.table = self.table.with_creature(Creature(name, name, sheet))
        self.do("set_vigour", name, now=vigour)
        return self

    def foe(self, name="Ghoul", *, level=2, vigour=30, hidden=False):
        sheet = Sheet(Vigour(vigour, vigour), level, threat=Threat(name, "d8"))
        self.table = self.table.with_creature(Creature(name, name, sheet, foe=True, hidden=hidden))
        return self

    def order(self, move, character, args):
        move = GAME.moves_by_name[move]
        if "character" in move.args.model_fields:
            args = {"character": character, **args}
        return move, move.args(**args)

    def do(self, move, character="Wren", /, *, faces=(), **args):
        """As the referee. Every die must be scripted, and every scripted die used."""
        return self._run(REFEREE, *self.order(move, character, args), faces)

    def play(self, move, character="Wren", /, *, faces=(), **args):
        """As that character's player."""
        player = ViewerRights(plays=frozenset({character}))
        return self._run(player, *self.order(move, character, args), faces)

    def _run(self, viewer, move, args, faces):
        dice = Dice(Random(0), faces)
        self.last = move(replace(self.table, viewer=viewer), args, dice)
        dice.refuse_leftovers()
        self.table = replace(self.last.table, viewer=REFEREE)
        return self.last.answer

    def sheet(self, who="Wren"):
        return self.table.creatures[who].sheet

    def vigour(self, who="Wren"):
        return self.sheet(who).vigour.now

    def status(self, who="Wren"):
        return self.table.creatures[who].status

    @property
    def fight(self):
        return self.table.scene.fight

    @property
    def told(self):
        """What the players read of the last move."""
        return " ".join(line.text for line in self.last.lines if not line.secret)
