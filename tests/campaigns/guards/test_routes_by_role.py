"""Who may use each route, tried with every method and role on every route in the URL map.

A campaign's routes are its referee's alone, and all others need an account, unless named here.
The character, card, proposal and token in an address are the player's; "other" is a second player.
"""

import json
import re
from urllib.parse import urlencode

from tests.campaigns.guards.world import MISSING, ROLES
from tests.routes import all_routes, blanks_in

PAGES, API = "/c/{campaign}", "/api/v1/campaigns/{campaign}"


def under(root, paths):
    return {(root + path).rstrip("/") for path in paths.split()}


PLAYERS_READ = under(
    PAGES,
    """/ /resume /stream /poll /log /rules /options /people /keeping /odds /luck
    /party /pack /story /settings /shop /next-session /next-session.ics
    /maps/{map_id} /maps/{map_id}/picture /shown /shown/{showing}/picture
    /characters/{character}/portrait
    /characters/new /characters/{character} /cards /cards/find
    /library /library/{shelf} /library/{shelf}/new
    /journal /journal/new /journal/suggestions /journal/mentions/{thing}
    /journal/{page} /journal/{page}/edit /journal/{page}/versions /journal/{page}/versions/{number}
    /journal/{page}/pictures /journal/{page}/pictures/{picture}
    /chronicle /timeline /hall /sessions/{number} /search /search/entries/{entry}
    /treasure /treasure/holders /treasure/ledger /print /print/blank /print/cards""",
) | under(
    API,
    """/ /table /commands /odds /luck /log /log/{entry} /sessions/{number} /search /export
    /characters /characters/{character} /characters/{character}/layout /cards
    /characters/{character}/inventory /dates /trackers /adventures /maps /maps/{map_id}/picture
    /library /library/{shelf} /proposals /journal /journal/{page}""",
)
OWNERS_READ = under(
    PAGES,
    """/cards/{card} /cards/{card}/picture /print/characters/{character}
    /library/{shelf}/{key} /library/{shelf}/{key}/edit""",
) | under(API, "/characters/{character}/export")
OWNERS_POST = under(PAGES, "/characters/{character}/portrait")
PLAYERS_POST = under(
    PAGES,
    """/do /chances /library/{shelf}/new /library/{shelf}/{key}/edit /journal/new
    /journal/{page}/edit /journal/{page}/pictures /journal/{page}/versions/{number}/restore
    /journal/{page}/portrait""",
) | under(API, "/commands /odds")
# Whoever was removed is told so here. An outsider is sent on, as from a made-up campaign.
SEAT = f"{PAGES}/seat"
PUBLIC = {
    *("/", "/sign-in", "/sign-up", "/sign-out", "/solo", "/healthz", "/api/v1/openapi.json"),
    *("/static/css/all.css", "/static/js/all.js"),
    # The link is itself the permission.
    *("/join/{invite}", "/enter/{token}", "/tv/{campaign}/{key}", "/tv/{campaign}/{key}/stream"),
    "/tv/{campaign}/{key}/poll",
    "/tv/{campaign}/{key}/portraits/{character}",
    *("/tv/{campaign}/{key}/maps/{map_id}", "/tv/{campaign}/{key}/shown/{showing}"),
}
# In this world the referee owns the server. No test asks from the laptop itself.
SERVER_OWNER = {route for route in all_routes() if route.startswith("/server")} - {"/server/phones"}
AT_THE_LAPTOP = {"/server/phones/switch"}
# The API has no front page, and no card is on show.
EMPTY = {"/api/v1/", "/tv/{campaign}/{key}/picture"}
# Outside a campaign's routes, whose bare POST may change anything. Otherwise nobody's does.
WRITERS = {
    "/account/device": ROLES[:5],
    "/account/tokens/{token}/revoke": ("player",),
    "/api/v1/campaigns": ROLES[:5],
    "/api/v1/join": ("removed", "outsider"),
    "/api/v1/solo": ROLES[:5],
    "/deleted/{deleted}/restore": ("referee",),
    "/enter/{token}": ROLES,
}

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_FRESH = re.compile(r'name="(?:csrfmiddlewaretoken|key)" value="[^"]*"')


def sent(route, ids):
    """A query and a body that get a route past its first complaint."""
    if route.startswith("/api/"):
        body = {"command": "roll", "expression": "d6"}
        if route.endswith(("/campaigns", "/solo", "/join")):
            body = {"invite": ids["invite"]} if "join" in route else {"game": "kiwf"}
            body |= {"name": "New"} if "campaigns" in route else {}
        return "?expression=d6&q=ash", json.dumps(body)
    return "", urlencode({"command": "roll", "expression": "d6", "as": "archive"})


def answer(world, role, method, route, ids):
    query, body = sent(route, ids)
    return world.ask(role, method, route.format(**ids) + query, body if method == "POST" else "")


def reading(response, key):
    text = f"{response.status_code} {response.get('Location')} {response.getvalue()}"
    return _FRESH.sub("", text).replace(key, "").replace(MISSING, "")


def status(response):
    to_sign_in = response.get("Location", "").startswith("/sign-in")
    return "sign-in" if to_sign_in else response.status_code


def at_a_table(route):
    return route.startswith((PAGES, API, "/deleted/")) and route != SEAT


def admitted(method, route):
    if route in EMPTY | AT_THE_LAPTOP:
        return ()
    if route in SERVER_OWNER:
        return ("referee",)
    if not at_a_table(route):
        return ROLES if route in PUBLIC else ROLES[:5]
    if route in (PLAYERS_POST if method == "POST" else PLAYERS_READ):
        return ("referee", "player", "other")
    owners = OWNERS_POST if method == "POST" else OWNERS_READ
    return ("referee", "player") if route in owners else ("referee",)


def refusals(role, method, route):
    """Only a member may learn that there is something to be forbidden."""
    if role == "signed out" and route not in EMPTY:
        if route.startswith("/api/"):
            return {401}
        return {"sign-in", 404} if method == "POST" else {"sign-in"}
    if route in SERVER_OWNER:
        return {403}
    return {403, 404} if role in ("player", "other") else {404}


def may_write(role, method, route):
    if method != "POST" or role not in admitted(method, route):
        return False
    return (route.startswith((PAGES, API)) and route != SEAT) or role in WRITERS.get(route, ())


def faults_of(world, method, route):
    ids, blanks = world.ids_for(route), blanks_in(route)
    answers = {role: answer(world, role, method, route, ids) for role in ROLES}
    for role, response in answers.items():
        if role in admitted(method, route):
            expected = {200, 201, 204, 302, 422}
        else:
            expected = refusals(role, method, route)
        if status(response) not in expected:
            yield f"{role} is answered {status(response)}"
        if response.wrote and not may_write(role, method, route):
            yield f"{role} writes to the database"

    def tells_from_a_made_up_one(role, blank, key, response):
        missing = answer(world, role, method, route, ids | {blank: MISSING})
        return reading(response, key) != reading(missing, MISSING)

    for blank in {"campaign", "deleted"} & {*blanks} if not route.startswith("/tv/") else ():
        if tells_from_a_made_up_one("outsider", blank, ids[blank], answers["outsider"]):
            yield "an outsider can tell that the campaign exists"
    for blank in world.hidden.keys() & {*blanks}:
        key = world.hidden[blank]
        response = answer(world, "player", method, route, ids | {blank: key})
        if tells_from_a_made_up_one("player", blank, key, response):
            yield f"a player can tell that a hidden {blank} exists"
        # This form is only drawn again, from what was typed into it.
        redrawn = (method, route, blank) == (
            "POST",
            f"{PAGES}/library/{{shelf}}/{{key}}/edit",
            "key",
        )
        if response.wrote or status(response) not in ({200} if redrawn else {403, 404}):
            yield f"a player is answered {status(response)} for a hidden {blank}"


def test_every_route_is_open_only_to_those_it_is_meant_for(world):
    found = []
    for route in all_routes():
        ids = world.ids_for(route)
        # Methods are judged before people, so whoever is cheapest to turn away will do.
        tried = {m: answer(world, "signed out", m, route, ids) for m in METHODS}
        tried = {m: (status(response), response.wrote) for m, response in tried.items()}
        assert len({tried[method] for method in METHODS[3:]}) == 1, route
        assert tried["HEAD"] in (tried["GET"], (404, False), (405, False)), route
        taken = [method for method in ("GET", "POST", "PUT") if tried[method][0] != 405]
        assert taken, route
        assert "PUT" not in taken or not at_a_table(route), route
        found += [f"{m} {route}: {fault}" for m in taken for fault in faults_of(world, m, route)]

    assert not found, "\n".join(found)


def test_the_rules_name_only_routes_that_exist():
    assert {*PLAYERS_READ, *OWNERS_READ, *PLAYERS_POST, *PUBLIC, *EMPTY, *WRITERS} <= {
        *all_routes()
    }


def test_a_link_to_a_seat_is_refused_to_whoever_has_another_at_that_table(world):
    for role in ("referee", "player"):
        assert world.ask(role, "POST", f"/enter/{world.ids['link']}").status_code == 422
