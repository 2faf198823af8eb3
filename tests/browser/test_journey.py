"""The main journey, in each engine and over plain HTTP. It leaves screenshots in its `tmp_path`."""

import pytest

from campaigns.displays.tv_keys import tv_key
from tests.browser.engines.chromium import chromium_window
from tests.browser.engines.firefox import firefox_window
from tests.browser.engines.webkit import webkit_window
from tests.browser.engines.window import patiently
from tests.browser.proxy import SITES
from tests.browser.screens import DESKTOP, PHONE
from tests.campaigns.adventures.running import LEFT, encoded, two_halves

IOS_16 = ("PopoverAttribute", "CSSScrollbarWidth", "PageAtRuleMarginDescriptors")
ENGINES = [
    pytest.param("chromium", marks=pytest.mark.browser),
    pytest.param("firefox", marks=pytest.mark.firefox),
    pytest.param("webkit", marks=pytest.mark.webkit),
    pytest.param("webkit-as-ios-16", marks=pytest.mark.webkit),
]
PLAYERS, REFEREES = SITES


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def window(engine, request, proxy, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    if engine == "chromium":
        opened = chromium_window(request.getfixturevalue("chromium"), proxy)
    elif engine == "firefox":
        opened = firefox_window(home, proxy)
    else:
        opened = webkit_window(home, proxy, IOS_16 if engine == "webkit-as-ios-16" else ())
    with opened as window:
        yield window
        (tmp_path / "last.png").write_bytes(window.screenshot())


class Journey:
    def __init__(self, window, server, proxy, cast, folder):
        self.window, self.server, self.proxy = window, server, proxy
        self.cast, self.folder = cast, folder

    def referee_does(self, command, **args):
        return self.server.do(self.cast.referee, command, **args)

    def look(self, name):
        """At both widths, nothing runs off the side and no alarm is up."""
        window = self.window
        for label, size in (("desktop", DESKTOP), ("phone", PHONE)):
            self.resize(size)
            assert window.run("return document.documentElement.scrollWidth <= innerWidth"), name
            window.miss(".alarm, .too-old")
            (self.folder / f"{name}-{label}.png").write_bytes(window.screenshot())

    def resize(self, size):
        def is_resized():
            self.window.resize(**size)
            return self.window.run("return innerWidth") == size["width"]

        patiently(is_resized, f"a window of {size}")

    def sign_in(self, site, person, path=""):
        self.window.go(f"{site}/sign-in")
        for name, value in self.server.cookies(person).items():
            self.window.run("document.cookie = arguments[0]", f"{name}={value}; path=/")
        self.window.go(site + person.root + path)
        self.window.see("body[data-live]")

    def join(self):
        window = self.window
        window.go(f"{PLAYERS}/join/{self.cast.campaign.invite}")
        self.resize(PHONE)
        assert not window.run("return isSecureContext")
        window.fill("main input[name=name]", "Robin")
        window.tap("button", "Take a seat")
        window.see("body[data-live]")

    def make_a_character(self):
        window = self.window
        window.tap("button", "Type one in from paper")
        window.fill(".overlay input[name=name]", "Maudrin")
        window.tap(".overlay button", "Make the character")
        window.see("body[data-live] h1", "Maudrin")
        self.look("sheet")

    def fight(self):
        window = self.window
        window.tap("#actions button", "Take damage")
        window.see(".overlay h2", "Damage to")
        self.look("overlay")
        # A push leaves it open, and a tap outside it closes it and does nothing else.
        self.referee_does("add_foes", monster="goblin", count=2)
        has_foes = "return document.getElementById('foes').textContent.includes('Goblin')"
        patiently(lambda: window.run(has_foes), "the foes")
        window.see(".overlay h2", "Damage to")
        commands = self.proxy.count("/do")
        window.click_at(195, 20)
        window.miss(".overlay")
        window.tap("#actions button", "Take damage")
        window.tap(".overlay .pad button", "1")
        window.see("#last", "1 damage")
        window.miss(".overlay")
        assert self.proxy.count("/do") == commands + 1

    def get_a_card(self):
        window = self.window
        card = self.referee_does("create_card", kind="item", name="Lantern", text="Burns cold.")
        hero = window.run("return document.getElementById('last').dataset.character")
        self.referee_does("give_card", card=card["card"], character=hero)
        window.see("#arrival", "Burns cold.")
        window.tap("#nav a", "Pack")
        window.miss("#arrival")
        window.see("#cards", "Lantern")
        self.look("pack")

    def see_a_map(self):
        window = self.window
        chart = self.referee_does("add_map", name="Keep", picture=encoded(two_halves()))["map"]
        self.referee_does("add_area", map=chart, points=LEFT, revealed=True)
        window.tap("#nav a", "Table")
        width = "return document.querySelector('.map img')?.naturalWidth"
        patiently(lambda: window.run(width), "the map's picture")
        window.tap("button", "Pin a note")
        window.tap(".map-frame")
        window.fill(".overlay [name=text]", "Bats")
        window.tap(".overlay button.primary")
        window.tap("summary", "1 pin")
        window.see(".map-pins", "Bats")
        self.look("map")

    def reconnect(self):
        window, proxy = self.window, self.proxy
        window.tap("#nav a", "Story")
        proxy.outage = 502
        window.see("#offline", "Offline")
        self.referee_does("note", text="While you were out")
        proxy.outage, proxy.streams = None, "buffered"
        window.see("[data-live=poll] #entries", "While you were out")
        window.miss("#offline .alarm")
        proxy.streams = "carried"
        window.see("[data-live=stream]")

    def run_the_fight(self):
        window = self.window
        self.sign_in(REFEREES, self.cast.referee)
        window.tap("#foes .pick")
        window.see("#selection", "Deal damage")
        self.look("run")
        window.tap("#selection button", "Deal damage")
        self.look("run-overlay")
        window.tap(".overlay .pad button", "2")
        window.see("#entries", "2 damage")

    def watch_the_tv(self):
        window, campaign = self.window, self.cast.campaign
        window.go(f"{REFEREES}/tv/{campaign.id}/{tv_key(campaign, inviting=False)}")
        window.see("body[data-live] .tile", "Maudrin")
        played = "return document.querySelector('video')?.currentTime"
        patiently(lambda: window.run(played), "the video that keeps a TV awake")
        self.look("tv")


def test_the_journey(engine, window, server, proxy, cast, tmp_path):
    journey = Journey(window, server, proxy, cast, tmp_path)

    for step in (
        journey.join,
        journey.make_a_character,
        journey.fight,
        journey.get_a_card,
        journey.see_a_map,
        journey.reconnect,
        journey.run_the_fight,
        journey.watch_the_tv,
    ):
        step()
        assert window.run("return sessionStorage.errors") is None, step.__name__

    assert bool(proxy.count("/popover.min.js")) == (engine == "webkit-as-ios-16")


# Opens each overlay that has a button in sight, and names those that something covers or clips.
COVERED = """
  const covered = [], openers = document.querySelectorAll("[popovertarget][aria-haspopup]");
  for (const fold of document.querySelectorAll("details:not(.in-place)")) fold.open = true;
  let opened = 0;
  for (const opener of [...openers].filter((one) => one.offsetHeight)) {
    opener.click();
    const overlay = opener.popoverTargetElement, box = overlay.getBoundingClientRect();
    const bottom = Math.min(box.bottom, innerHeight);
    const corners = [[box.left + 20, box.top + 20], [box.right - 20, bottom - 20]];
    const reached = corners.every((at) => overlay.contains(document.elementFromPoint(...at)));
    const beside = document.elementFromPoint(2, box.top > 10 ? 2 : innerHeight - 2);
    if (!reached || beside !== overlay.parentNode) covered.push(opener.textContent.trim());
    overlay.hidePopover();
    opened++;
  }
  return { opened, covered };
"""


@pytest.mark.webkit
@pytest.mark.parametrize("engine", ["webkit-as-ios-16"])
def test_without_popovers_an_overlay_is_on_top_and_outlasts_a_push(
    window, server, proxy, cast, tmp_path
):
    journey, hero = Journey(window, server, proxy, cast, tmp_path), cast.player.create("Wren")
    cast.referee.do("add_foes", monster="goblin", count=2)
    card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
    cast.referee.do("give_card", card=card, character=hero)
    cast.referee.do("create_card", kind="item", name="Rope")

    for site, person, path in ((PLAYERS, cast.player, "/pack"), (REFEREES, cast.referee, "")):
        journey.sign_in(site, person, path)
        for size in (DESKTOP, PHONE):
            journey.resize(size)
            found = window.run(COVERED)
            assert (found["opened"] > 5, found["covered"]) == (True, []), (path, size)

    window.tap("#dice button", "Dice")
    server.do(cast.referee, "roll", expression="7d12")
    window.see("#dice-box", "7d12")
