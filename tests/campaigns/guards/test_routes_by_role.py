"""Every route and method, asked by every role. routes.txt holds the answers."""

import json
import re
from urllib.parse import urlencode

from tests.campaigns.guards.world import MISSING, ROLES
from tests.routes import all_routes, blanks_in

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


def cell(response):
    onward = response.get("Location", "")
    status = "sign-in" if onward.startswith("/sign-in") else str(response.status_code)
    return f"{status}*" if response.wrote else status


def row(world, method, route, ids, roles, *, secret, kept_from):
    """Roles in `kept_from` must not tell the id in the blank `secret` from a made-up one."""
    answers = {role: answer(world, role, method, route, ids) for role in roles}
    for role in kept_from if secret else ():
        missing = answer(world, role, method, route, ids | {secret: MISSING})
        assert reading(answers[role], ids[secret]) == reading(missing, MISSING), (route, role)
    return [cell(answers[role]) if role in roles else "-" for role in ROLES]


def rows_of(world, method, route):
    ids, blanks = world.ids_for(route), blanks_in(route)
    table = next((name for name in blanks if name in ("campaign", "deleted")), None)
    # A TV's link is itself the permission. Whoever was removed is told so.
    strangers = [] if route.startswith("/tv/") else ["outsider"]
    yield route, row(world, method, route, ids, ROLES, secret=table, kept_from=strangers)
    for name in [name for name in blanks if name in world.hidden]:
        shown, hiding = (
            route.replace(f"{{{name}}}", f"{{hidden-{name}}}"),
            {name: world.hidden[name]},
        )
        cells = row(
            world, method, route, ids | hiding, ["player"], secret=name, kept_from=["player"]
        )
        yield shown, cells


def test_every_route_answers_each_role_as_the_table_says(world, agrees_with):
    rows = [["route", "method", *ROLES]]
    for route in all_routes():
        ids = world.ids_for(route)
        # Methods are judged before people, so whoever is cheapest to turn away will do.
        tried = {m: cell(answer(world, "signed out", m, route, ids)) for m in METHODS}
        assert len({tried[method] for method in METHODS[3:]}) == 1, route
        for method in ("GET", "POST", "PUT"):
            if tried[method] != "405":
                rows += [[shown, method, *cells] for shown, cells in rows_of(world, method, route)]
        assert tried["HEAD"] in (tried["GET"], "404", "405"), route

    agrees_with("routes.txt", rows)
    for route, method, *cells in rows[1:]:
        assert not any(cell.startswith("5") for cell in cells), route
        assert method == "POST" or not any("*" in cell for cell in cells), route
        if re.search("{campaign}|{deleted}", route) and not re.match("/tv/|.*/seat$", route):
            assert set(cells[3:]) <= {"404", "401", "sign-in", "-"}, route
