"""Every page in the URL map, in light and dark, on the narrowest phone."""

import re

from django.template.loader import render_to_string

from tests.browser.screens import NARROWEST, faults, live, report
from tests.campaigns.guards.world import World
from tests.routes import all_routes

ROLES = ("referee", "player", "signed out")
# These pages are nearly empty without one.
QUERIES = {"odds": "?b=d12", "search": "?q=ash"}
ERRORS = ("400", "403", "403_csrf", "404", "500", "web/outage")
UNFOLD = "document.querySelectorAll('main details.fold').forEach((fold) => (fold.open = true))"


def pages_in(world):
    """For each route, every role whose page has a kind of element that no earlier one has had."""
    kinds = set()
    for route in all_routes():
        if route.startswith("/api/") or route.endswith("/picture"):
            continue
        path = route.format(**world.ids_for(route)) + QUERIES.get(route.rpartition("/")[2], "")
        answers = {role: world.ask(role, "GET", path) for role in ROLES}
        assert any(a.status_code < 400 or a.status_code == 405 for a in answers.values()), route
        first = True
        for role, answer in answers.items():
            if answer.status_code == 200 and answer.getvalue().startswith(b"<!DOCTYPE html>"):
                drawn = set(re.findall(r'<(\w+)[^>]* class="([^"]*)"', answer.text))
                if first or drawn - kinds:
                    yield route, role, path
                kinds, first = kinds | drawn, False


def test_every_page_is_accessible(screens):
    world = World()
    browsers = {role: screens.open(world.people.get(role), "", NARROWEST) for role in ROLES}
    found = {}

    for route, role, path in list(pages_in(world)):
        page = browsers[role]
        assert page.goto(path).ok, path
        if page.locator("#taps").count():
            live(page)
        page.evaluate(UNFOLD)
        found[route, role] = faults(page)

    page = browsers["signed out"]
    page.route("**/error/**", lambda asked: asked.fulfill(**error_page(asked.request.url)))
    for error in ERRORS:
        page.goto(f"/error/{error}")
        found[error] = faults(page)

    assert {("/", "signed out"), ("/c/{campaign}", "referee")} < found.keys()
    assert not any(found.values()), report(found)


def error_page(address):
    html = render_to_string(f"{address.partition('/error/')[2]}.html")
    return {"body": html, "content_type": "text/html"}


def test_the_faults_that_are_looked_for_are_found(phone):
    page = phone(path="/sign-in")
    assert faults(page) == []

    page.evaluate(
        """() => {
          document.querySelector("h1").style.color = "light-dark(black, #333)";
          document.querySelector("main label").remove();
          document.querySelector("main button").style.cssText = "min-height: 0; height: 30px";
          document.querySelector("main").style.minWidth = "330px";
        }"""
    )

    kinds = [fault.partition(":")[0] for fault in faults(page)]
    assert kinds == ["color-contrast", "label", "under 44 px", "scrolls sideways at 320 px"]
