"""All that a viewer can get: every route, what those link to, streams, polls and Discord."""

import html
import io
import json
import re
from collections import Counter
from itertools import product
from random import Random
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

from django.test import Client
from django.urls import Resolver404, resolve

from campaigns.accounts import tokens
from campaigns.displays.tv_keys import tv_key
from campaigns.engine.catalogue import commands_of
from campaigns.engine.lock import lock_campaign
from campaigns.live.polls import answer_poll
from campaigns.live.updates import AuthorisedStream, updates
from campaigns.models import Outgoing, Webhook
from rules.games import all_games
from rules.moves import Who
from rules.refusal import Refusal
from tests.campaigns.guards.world import undone
from tests.campaigns.secrets.playing import PLAYERS, PREFIX
from tests.routes import all_routes, blanks_in

_LINK = re.compile(r'(?:href|src|hx-get|data-stream|data-poll)="(/[^"#]*)|<([^<>]*)>; rel="next"')
# Every word starts alike, so a search for that start finds all that can be found.
_QUERY = f"q={PREFIX}&limit=100&expression=d6"
_VARIANTS = {"/export": ("kind=markdown", "kind=own-copy"), "/print/cards": ("learned=1",)}
# Addresses tried for one route, and links followed for one route and set of parameters.
_MAX_ADDRESSES, _MAX_LINKS = 8, 2


class Sweep:
    def __init__(self, play, seed):
        # Its own generator, so that a new route does not change what is played.
        self.play, self.random = play, Random(seed)
        self._polls = Random(seed)
        self.clients = {"TV": Client()}
        for name, person in play.people.items():
            self.clients[name] = person.client
            token = tokens.issue(person.account, name="Tests")
            person.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        with lock_campaign(play.campaign.id):
            Webhook.objects.create(campaign=play.campaign, address="Nothing sends to it")
        # By viewer and kind of page, a stream and how far it has got.
        self.streams = {}
        self.answered = set()

    def everything(self, viewer):
        """The TV has no account, and gets nothing from any address but its own."""
        routes = [r for r in all_routes() if viewer != "TV" or r.startswith("/tv/")]
        waiting = [address for route in routes for address in self._addresses(route)]
        followed, asked = Counter(), {address.replace(_QUERY, "")[:-1] for address in waiting}
        for address in waiting:
            for link in self._get(viewer, address):
                if link not in asked and (kind := _kind_of(link)):
                    asked.add(link)
                    followed[kind] += 1
                    waiting += [link] * (followed[kind] <= _MAX_LINKS)
        if viewer in PLAYERS:
            self._post(viewer, [route for route in routes if route.startswith("/c/")])
            self._give_commands(viewer)
            self._search(viewer)
        self.push(len(self.streams))

    def push(self, count):
        """Bring so many of the open streams up to date. The rest catch up later."""
        chosen = self.random.sample(list(self.streams), min(count, len(self.streams)))
        pushed = updates(self.play.campaign.id, [self.streams[key] for key in chosen])
        for (viewer, page), update in zip(chosen, pushed, strict=True):
            watch, client = self.streams.pop((viewer, page))
            if self._polls.random() < 0.2:
                polled = answer_poll(watch, client.shown).text
                self.play.got(viewer, f"a poll of {page}", polled)
            sent = (*update.panels, *update.entries, *update.amended)
            self.play.got(viewer, f"the stream of {page}", sent)
            if not update.leave_for:
                self.streams[viewer, page] = watch, update.client
        self.play.got("TV", "Discord", list(Outgoing.objects.values_list("text")))

    def _values(self, blank):
        """Those of hidden things too. A blank that nothing is known of gets ids of every kind."""
        play, campaign = self.play, self.play.campaign
        fixed = {
            "campaign": [campaign.id],
            "entry": list(play.entries),
            "game": [campaign.game],
            "invite": [campaign.invite],
            "number": ["1", "2", "3"],
            "shelf": [shelf.key for shelf in all_games()[campaign.game].shelves],
        }
        every = [key for keys in play.ids.values() for key in keys]
        return fixed.get(blank) or play.ids.get(blank) or every

    def _addresses(self, route, most=_MAX_ADDRESSES):
        blanks = blanks_in(route)
        if route.startswith("/tv/"):
            keys = (tv_key(self.play.campaign, inviting=one) for one in (False, True))
            choices = list(product([self.play.campaign.id], keys, *map(self._values, blanks[2:])))
        else:
            choices = list(product(*map(self._values, blanks)))
        if blanks and not {"campaign", "invite"} & {*blanks}:
            most = 1
        variants = next((more for end, more in _VARIANTS.items() if route.endswith(end)), ())
        for values in self.random.sample(choices, min(most, len(choices))):
            path = route.format(**dict(zip(blanks, values, strict=False)))
            yield f"{path}?{_QUERY}"
            yield from (f"{path}?{query}" for query in variants if len(blanks) == 1)

    def _get(self, viewer, address):
        """Returns the links in the response."""
        response = self.clients[viewer].get(address)
        text = self._read(viewer, response)
        if isinstance(response, AuthorisedStream):
            watch = response.subscription
            watcher = viewer if watch.member else "TV"
            self.streams.setdefault((watcher, watch.page.name), (watch, response.client_state))
        return [html.unescape("".join(found)) for found in _LINK.findall(text)]

    def _read(self, viewer, response):
        route, body = response.resolver_match.route, response.getvalue()
        parts = [body]
        if body.startswith(b"PK"):
            with ZipFile(io.BytesIO(body)) as packed:
                parts = [part for n in packed.namelist() for part in (n.encode(), packed.read(n))]
        text = "\n".join((*response.headers.values(), *map(self._words, parts)))
        # Whoever is signed in there, the room reads the TV.
        self.play.got("TV" if route.startswith("tv/") else viewer, f"/{route}", text)
        if response.status_code < 300:
            self.answered.add(f"/{route}")
        return text

    def _words(self, file):
        if file.startswith(b"\xff\xd8"):
            return self.play.words_in_picture(file)
        return self.play.pictures.get(file) or file.decode(errors="replace")

    def _post(self, viewer, routes):
        """Mostly for what a refusal says."""
        data = {"as": "own-copy", "name": "Any", "text": "Any", "version": "stale"}
        for address in (address for route in routes for address in self._addresses(route, 1)):
            with undone():
                self._read(viewer, self.clients[viewer].post(address, data))

    def _give_commands(self, viewer):
        """Every one that a player may give, aimed at anything, for its answer or its refusal."""
        play = self.play
        for name, command in commands_of(play.campaign.game).items():
            if command.who is Who.REFEREE:
                continue
            fields = command.args.model_fields
            args = {key: self._argument(key) for key in fields if fields[key].is_required()}
            args |= {key: self._argument(key) for key in ("target", "version") if key in fields}
            if "character" in fields and self.random.random() < 0.8:
                args["character"] = play.heroes[viewer]
            with undone():
                try:
                    answer = play.people[viewer].do(name, **args)
                except Refusal as refusal:
                    answer = (refusal.sentence, vars(refusal))
            play.got(viewer, f"the command {name}", answer)

    def _argument(self, name):
        if name in ("number", "amount"):
            return 1
        return self.random.choice(self._values("character" if name == "target" else name))

    def _search(self, viewer):
        """A hit gives a word away even where it does not quote it."""
        play = self.play
        search = f"/api/v1/campaigns/{play.campaign.id}/search"
        unknown = [word for word, viewers in play.rights.items() if viewer not in viewers]
        for word in self.random.sample(unknown, min(_MAX_ADDRESSES, len(unknown))):
            found = self.clients[viewer].get(search, {"q": word})
            if json.loads(found.content):
                play.leak(viewer, word, "a search for it")


def _kind_of(link):
    """None for what is not ours to answer, such as a static file."""
    parts = urlsplit(link)
    try:
        route = resolve(parts.path).route
    except Resolver404:
        return None
    query = parse_qs(parts.query)
    return route, *sorted(query), *query.get("page", ()), *query.get("kind", ())
