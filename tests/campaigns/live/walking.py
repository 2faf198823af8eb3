"""A campaign with every live page open, whose people press whatever those pages offer."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from campaigns.displays.tv_keys import tv_key
from campaigns.engine.catalogue import shared_commands
from campaigns.engine.state import read_campaign
from campaigns.live.drawing import draw, inputs_hash
from campaigns.live.form_decoding import decode_form
from campaigns.live.panels import panels_of
from campaigns.live.selectors import viewers_of
from rules.refusal import Refusal
from sheets.models import Character
from tests.campaigns.archives.everything import everything
from tests.games.controls import Loaded, Offer, posted, taps_in

_PAGES = (
    *("", "/party", "/pack", "/story", "/settings", "/log", "/rules", "/options"),
    *("/cards", "/cards/starter", "/monsters", "/tables", "/shop", "/library/armor"),
    *("/treasure/ledger", "/treasure/holders", "/sessions/2", "/journal", "/keeping"),
    "/adventures",
)
# For a player these all lead to the page that their sheet is on.
_ONE_PAGE = ("", "/party", "/pack", "/settings", "/cards", "/shop")
# Left to the errands, which put things back, since the rest of the walk needs its people and pages.
_DRASTIC = (
    *("remove_member", "set_role", "remove_character", "remove_page", "discard_card"),
    *("retire", "declare_dead", "assign_character", "remove_from_library", "remove_table"),
    *("remove_adventure", "remove_map", "hide_area", "remove_area"),
)


class Walk:
    def __init__(self, seed):
        self.random, self.cast = Random(seed), everything()
        cast, self.done, self.history = self.cast, Counter(), []
        self.key, self.people = cast.campaign.id, (cast.referee, cast.player, cast.other)
        self.table = cast.referee.do("save_table", name="Weather", lines="Rain\nSun")["table"]
        # What gives a command, and what is done after each.
        self.send = lambda person, name, args: person.do(name, **args)
        self.after_each = lambda: None

    @property
    def never_given(self):
        # `set_design` is for home-made games, where it does what `set_options` does here.
        return shared_commands().keys() - self.done.keys() - {"set_design"}

    def addresses(self):
        """Every kind of live page, with who opens it. Some are not for that person."""
        cast, root = self.cast, self.cast.referee.root
        foes = Character.objects.filter(seat__campaign=self.key, foe=True, removed=False)
        sheets = [cast.wren, cast.oak, *foes.order_by("seat__place").values_list("id", flat=True)]
        armor = next(iter(cast.referee.viewer.table.library["armor"]))
        own = (f"/cards/{cast.sword}", f"/journal/{cast.quest}", f"/tables/{self.table}")
        paths = (
            *_PAGES,
            *own,
            *(f"/adventures/{cast.adventure}", f"/maps/{cast.map}"),
            f"/library/armor/{armor}",
            *(f"/characters/{c}" for c in sheets[:3]),
        )
        yield from ((cast.referee, root + path) for path in paths)
        yield from ((cast.player, root + path) for path in paths if path not in _ONE_PAGE)
        yield from ((cast.other, root + path) for path in ("", f"/characters/{cast.wren}"))
        yield None, f"/tv/{self.key}/{tv_key(read_campaign(self.key), inviting=True)}"

    def do(self, person, name, /, **args):
        person.generator = Loaded(self.random.random())
        answer = self.send(person, name, args)
        self.done[name] += 1
        self.history.append(f"{person.account.name}: {name} {str(args)[:200]}")
        self.after_each()
        return answer

    def press_something(self, subscriptions):
        """A button of the command that has been given least, on any of these pages."""
        offers = self._offers(subscriptions)
        for name in sorted(offers, key=lambda name: (self.done[name], self.random.random())):
            for person, offer in self.random.choices(offers[name], k=3):
                with suppress(Refusal):
                    args = decode_form("kiwf", posted(offer, self.random))
                    return self.do(person, args.pop("command"), **args)
        raise AssertionError("Every command was refused.")

    def _offers(self, subscriptions):
        viewers, found = viewers_of(read_campaign(self.key)), defaultdict(list)
        people = {person.account.id: person for person in self.people}
        panels = {
            (one.member, panel.select, panel.args): (people[one.account], panel)
            for one in subscriptions
            if one.member
            for panel in panels_of(viewers[one.member], one.page)
        }
        for (member, *_), (person, panel) in panels.items():
            drawing = draw(viewers[member], panel, inputs_hash(viewers[member], panel))
            for tap, form in taps_in(drawing.fragment.view):
                if tap.command not in _DRASTIC:
                    found[tap.command].append((person, Offer(False, tap, form)))
        return found
