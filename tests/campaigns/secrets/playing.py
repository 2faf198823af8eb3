"""Random play with a unique word in every secret, and a model of who has had the right to each.

A module in `places/` adds a kind of secret with two decorators:

- `@step` does one thing at the table, taking its words from `play.word`.
- `@readable` yields who may read what just now. It reads rows, and never a selector.

A right, once gained, lasts. Only a step marked `shows` may give one to a word from an earlier step.
"""

import importlib
import io
import pkgutil
import re
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random
from string import ascii_lowercase

from PIL import Image

from campaigns.models import Seat
from rules.refusal import Refusal
from sheets.models import Picture
from tests.cast import make_cast

PLAYERS = ("Sam", "Noor")
# The TV stands for Discord too.
TABLE = (*PLAYERS, "TV")
PREFIX = "zq"
_WORD = re.compile(f"{PREFIX}[a-z]{{7}}")
_COLOURS = [one for one in product(range(0, 256, 51), repeat=3) if max(one) > 150]
_STEPS, _READABLE = [], []


class NothingToDo(Exception):
    pass


@dataclass(frozen=True)
class Step:
    run: Callable
    weight: float
    shows: bool
    first: int


def step(weight=1, *, shows=False, first=0):
    """`shows` if it is meant to show or hide things. It is run `first` times before play begins."""

    def register(run):
        _STEPS.append(Step(run, weight, shows, first))
        return run

    return register


def readable(read):
    _READABLE.append(read)
    return read


def all_steps():
    package = importlib.import_module(f"{__package__}.places")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
    return sorted(_STEPS, key=lambda one: (one.run.__module__, one.run.__code__.co_firstlineno))


class Play:
    def __init__(self, game, seed):
        self.random, self.steps, cast = Random(seed), all_steps(), make_cast(game)
        self.campaign, self.referee = cast.campaign, cast.referee
        self.people = {"Sam": cast.player, "Noor": cast.other, "referee": cast.referee}
        for person in self.people.values():
            person.generator = Random(seed)
        # By the name that a route or a command gives to such an id, oldest first.
        self.ids = defaultdict(list)
        self.heroes = {name: self.people[name].create(f"{name}’s hero") for name in PLAYERS}
        self.ids["character"] += self.heroes.values()
        # For each word, where it was planted, who may read it, and who ever could.
        self.places, self.rights, self._ever = {}, {}, defaultdict(set)
        # The word that stands for a picture, by its id and by its file.
        self.pictures = {}
        self.colours = {}
        # The entries so far, each with whether it showed or hid things.
        self.entries = {}
        # For a step to leave something for a later one.
        self.notes = defaultdict(dict)
        self.history, self.leaks, self.done = [], {}, set()
        self.shows = False

    def word(self, place, *, private=False):
        """A new word, which only the referee may read, or nobody if it is `private`."""
        word = PREFIX + "".join(self.random.choices(ascii_lowercase, k=7))
        self.places[word], self.rights[word] = place, set() if private else {"referee"}
        return word

    def add_picture(self, place, command, **args):
        file, word = io.BytesIO(), self.word(place)
        Image.frombytes("RGB", (4, 4), self.random.randbytes(48)).save(file, "PNG")
        answer = self.do(command, picture=b64encode(file.getvalue()).decode(), **args)
        picture = Picture.objects.get(
            id=self.campaign.entries.latest("number").changes.get(model="sheets.picture").row
        )
        self.pictures[picture.id] = self.pictures[bytes(picture.webp)] = word
        return answer

    def new_colour(self, word):
        """One that stands for a word wherever it is seen. Each is far from the rest and fog."""
        colour = self.pick(one for one in _COLOURS if one not in self.colours)
        self.colours[colour] = word
        return colour

    def words_in_picture(self, file):
        """Those whose colour covers more of a map than compression could make by chance."""
        counts = Image.open(io.BytesIO(file)).convert("RGB").getcolors(10**6)
        pixels = Counter()
        for count, seen in counts:
            nearest = tuple(round(level / 51) * 51 for level in seen)
            pixels[nearest] += count * all(
                abs(a - b) < 8 for a, b in zip(seen, nearest, strict=True)
            )
        return " ".join(word for colour, word in self.colours.items() if pixels[colour] > 40)

    def words_in(self, text):
        return [word for word in _WORD.findall(str(text).lower()) if word in self.places]

    def tell(self, viewers, text):
        for word in self.words_in(text):
            self.rights[word].update(viewers)
            self._ever[word].update(viewers)

    def take_back(self, text):
        for word in self.words_in(text):
            self.rights[word] &= {"referee"}

    def got(self, viewer, where, text):
        """Note a leak for each word in `text` that the viewer has no right to."""
        for word in self.words_in(text):
            if viewer not in self.rights[word]:
                self.leak(viewer, word, where)

    def leak(self, viewer, word, where):
        report = f"{viewer} got {self.places[word]} ({word}) from {where}"
        self.leaks.setdefault((word, where), f"After step {len(self.history)}, {report}")

    def pick(self, things):
        if not (things := list(things)):
            raise NothingToDo
        return self.random.choice(things)

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, **choices):
        """One or more of these arguments."""
        names = self.random.sample(list(choices), self.random.randint(1, len(choices)))
        return {name: choices[name] for name in names}

    def seats(self, **conditions):
        seats = Seat.objects.filter(campaign=self.campaign, **conditions)
        return seats.select_related("character", "member", "lent_to").order_by("place")

    def players_of(self, characters):
        if "*" in characters:
            return set(TABLE)
        if not characters:
            return set()
        seats = self.seats(character__in=characters, character__removed=False)
        return {m.name for seat in seats for m in (seat.member, seat.lent_to) if m} & {*PLAYERS}

    def do(self, command, /, by="referee", **args):
        """Give a command. Its answer or refusal is searched too."""
        try:
            answer = self.people[by].do(command, **args)
        except Refusal as refusal:
            self._heard.append((by, f"the refusal of {command}", refusal.sentence))
            raise
        self._heard.append((by, f"the answer to {command}", answer))
        self.history[-1] += f" | {by}: {command} {str(args)[:300]} -> {answer.get('entry')}"
        if "entry" in answer:
            self.entries[answer["entry"]] = self.shows
        for name, value in answer.items():
            if name != "entry" and isinstance(value, str) and value.isalnum():
                self.ids[name] += [value] * (value not in self.ids[name])
        return answer

    def begin(self):
        for one in self.steps:
            for _ in range(one.first):
                self._run(one.run, shows=one.shows)

    def go_on(self):
        """One step, which now and then is a slip that the referee undoes at once."""
        (one,) = self.random.choices(self.steps, [one.weight for one in self.steps])
        rights = {word: set(viewers) for word, viewers in self.rights.items()}
        count = len(self.entries)
        self._run(one.run, shows=one.shows)
        made = self.campaign.entries.filter(id__in=list(self.entries)[count:]).order_by("-number")
        if not (self.chance(0.2) and made and all(e.as_referee and not e.is_undo for e in made)):
            return

        def undo_a_slip(play):
            for entry in made:
                play.do("undo", entry=entry.id)
            play.rights = {word: rights.get(word, {"referee"}) for word in play.rights}

        self._run(undo_a_slip, shows=one.shows)

    def _run(self, run, *, shows):
        self.history.append(f"{len(self.history) + 1}. {run.__name__}")
        self.shows, self._heard, old = shows, [], set(self.places)
        try:
            run(self)
            self.done.add(run.__name__)
        except (Refusal, NothingToDo) as refusal:
            self.history[-1] += f" | refused: {refusal}"
        for viewers, text in (found for read in _READABLE for found in read(self)):
            for word in self.words_in(text):
                gainers = sorted({*viewers} - self._ever[word] - self.rights[word])
                if gainers and word in old and not self.shows:
                    self.leak(gainers[0], word, f"{run.__name__}, which should show nothing")
                self.tell(viewers, word)
        for heard in self._heard:
            self.got(*heard)
