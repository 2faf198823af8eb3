"""Finding the controls that a game offers, and posting them as a browser would."""

from dataclasses import dataclass, fields, is_dataclass, replace
from random import Random

from django.http import QueryDict

from campaigns.live.widgets import tap_query
from rules.controls import Form, Tap

WORDS = ("Ash", "Salt & <b>", "Élodie", "1d6", "the old road")


@dataclass(frozen=True)
class Offer:
    referee: bool
    tap: Tap
    form: Form | None


def as_seen(game, table):
    """The table without what `Viewer` keeps from a player."""
    if table.viewer.referee:
        return table
    secret = {shelf.key for shelf in game.shelves if shelf.secret}
    return replace(
        table,
        creatures={key: c for key, c in table.creatures.items() if not c.hidden},
        library={key: things for key, things in table.library.items() if key not in secret},
    )


def taps_in(view, form=None):
    if isinstance(view, Tap):
        yield view, form
    elif isinstance(view, Form):
        yield from ((tap, view) for tap in view.taps)
    elif isinstance(view, tuple):
        for part in view:
            yield from taps_in(part)
    elif is_dataclass(view):
        for part in fields(view):
            if not isinstance(value := getattr(view, part.name), str | int | None):
                yield from taps_in(value)


def posted(offer, whim=None):
    """What the browser sends. Without a `whim`, every field is left as the page drew it."""
    data = QueryDict(mutable=True)
    eagerness = whim.choice((0, 0.3, 1)) if whim else 0
    for item in offer.form.inputs if offer.form else ():
        empty = item.required and not item.value
        change = whim and item.kind != "hidden" and (empty or whim.random() < eagerness)
        data.setlist(item.name, _changed(item, whim) if change else _as_drawn(item))
        if item.kind in ("one", "number", "many"):
            data.appendlist("_list" if item.kind == "many" else "_optional", item.name)
        if not data.getlist(item.name):
            del data[item.name]
    data["tap"] = tap_query(offer.tap)
    return data


def _as_drawn(item):
    values = [choice.value for choice in item.choices]
    if item.kind == "many":
        return [value for value in values if value in item.ticked]
    if item.kind == "one":
        return [item.value] if item.value in values else values[:1]
    if item.kind == "tick":
        return ["false", "true"] if item.value.lower() in ("true", "on", "1") else ["false"]
    return [item.value]


def _changed(item, whim):
    values = [choice.value for choice in item.choices]
    if item.kind == "many":
        return [value for value in values if whim.random() < 0.6]
    if item.kind == "one":
        return whim.sample(values, 1) if values else []
    if item.kind == "tick":
        return whim.choice((["false"], ["false", "true"]))
    if item.kind == "number":
        low = 0 if item.low is None else item.low
        high = low + 30 if item.high is None else item.high
        small = max(low, min(high, whim.randint(1, 4)))
        return [str(whim.choice((low, small, small, min(high, 30))))]
    return [whim.choice(WORDS)]


class Loaded(Random):
    """Fair for some seeds, and for others mostly high or mostly low, to reach rare results."""

    def __init__(self, seed):
        super().__init__(seed)
        self.lean = self.choice((None, None, min, max))

    def randint(self, low, high):
        if self.lean and self.random() < 0.8:
            return self.lean(low, high)
        return super().randint(low, high)
