"""Browsers for the cast, and the things that every test does with one."""

import re
import time
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from weakref import WeakKeyDictionary

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Error, Locator, expect

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
NARROWEST = {"width": 320, "height": 640}
# Chromium logs every refusal and every lost connection, both of which tests bring about.
_EXPECTED = ("status of 4", "status of 502", "status of 503", "net::ERR_")
_FAULT_FINDER = f"{AXE_SCRIPT};\n{Path(__file__).with_name('faults.js').read_text()}"

# Chromium's latency delays only the start of a response, and so not what a stream sends later.
_LATE_PUSHES = """{
  const { set } = Object.getOwnPropertyDescriptor(EventSource.prototype, "onmessage");
  Object.defineProperty(EventSource.prototype, "onmessage", {
    set(take) { set.call(this, (message) => setTimeout(take, %d, message)) },
  });
}"""
_IGNORED = "Ignored a repeated tap."
# A little over the pause that a page wants between two taps on one spot.
PAUSE = 0.45
_ignored_taps = WeakKeyDictionary()


def ignored_taps(page):
    return _ignored_taps.get(page, 0)


def _deliberate(action):
    """A test taps faster than a person means to. If the page ignores a tap, pause and tap again."""

    @wraps(action)
    def act(locator, *args, **options):
        page, heard = locator.page, []

        def hear(message):
            heard.append(message.text)

        page.on("console", hear)
        try:
            for _ in range(30):
                heard.clear()
                try:
                    action(locator, *args, **options)
                except Error:
                    if _IGNORED not in heard:
                        raise
                if _IGNORED not in heard:
                    return
                _ignored_taps[page] = ignored_taps(page) + 1
                time.sleep(PAUSE)
            raise AssertionError(f"Every tap on {locator} was ignored")
        finally:
            page.remove_listener("console", hear)

    return act


# `double_tap`, `page.mouse` and `page.touchscreen` are left to tap as fast as they like.
for _name in ("click", "tap", "check", "uncheck", "set_checked"):
    setattr(Locator, _name, _deliberate(getattr(Locator, _name)))


class Screens:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        self.errors = []
        self._contexts = []

    def open(self, person, path, size, **more):
        """With a person, `path` is under their campaign. Without, it is under the site."""
        # Drawing every frame of every tumbling die is a sixth of a browser's work.
        more.setdefault("reduced_motion", "reduce")
        context = self.browser.new_context(viewport=size, base_url=self.server.url, **more)
        context.set_default_timeout(15_000)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.on("response", self._note_missing_file)
        if person is None:
            page.goto(path or "/")
            return page
        return self.visit(page, person, path, scripts=more.get("java_script_enabled", True))

    def visit(self, page, person, path, *, scripts=True):
        """In a browser that is open already, which is far quicker to check for faults again."""
        cookies, url = self.server.cookies(person).items(), self.server.url
        page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        page.goto(person.root + path)
        if scripts:
            live(page)
        return page

    def close(self):
        for context in self._contexts:
            context.close()

    def _note(self, message):
        if message.type == "error" and not any(part in message.text for part in _EXPECTED):
            self.errors.append(message.text)

    def _note_missing_file(self, response):
        if response.status >= 400 and "/static/" in response.url:
            self.errors.append(f"{response.status} for {response.url}")


def live(page):
    """Wait until the page's stream has caught it up."""
    expect(page.locator("body[data-live]")).to_be_attached()


def press(within, name, *, exact=True):
    """Press a button. Unless `exact`, its name need only begin so, as odds may follow."""
    within.get_by_role(
        "button", name=name if exact else re.compile(f"^{re.escape(name)}"), exact=exact
    ).first.click()


def go_to(page, destination):
    page.locator("#nav").get_by_role("link", name=destination).click()
    return page


def slow_down(page, delay=300):
    """Delay every request and every push of a page, from its next load."""
    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    rates = {"downloadThroughput": -1, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", {"offline": False, "latency": delay, **rates})
    page.add_init_script(_LATE_PUSHES % delay)
    page.reload()


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(control, gap=0.2, times=2):
    """Touch one spot twice, whatever is there by then. The touches carry their times, as a
    screen's do, so a busy machine does not stretch the gap."""
    page = control.page
    expect(control).to_be_visible()
    time.sleep(PAUSE)
    x, y = centre(control)
    screen, began = page.context.new_cdp_session(page), time.time()
    for at in (began + gap * count for count in range(times)):
        time.sleep(max(0, at - time.time()))
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": at}
            screen.send("Input.dispatchTouchEvent", touch)


def overlay(page):
    return page.locator(".overlay:popover-open").last


def faults(page, within="html"):
    """What would keep someone from using this: axe-core's findings, small targets, overflow."""
    if not page.evaluate("'findFaults' in window"):
        page.evaluate(_FAULT_FINDER)
        page.add_init_script(_FAULT_FINDER)
    found, size = [], page.viewport_size
    for scheme in ("dark", "light"):
        # A die in mid-tumble is neither its true size nor its true colour.
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found += page.evaluate("(within) => findFaults.ofContrast(within)", within)
    found += page.evaluate("(within) => findFaults.ofOtherRules(within)", within)
    page.set_viewport_size(NARROWEST)
    found += page.evaluate("(within) => findFaults.ofFit(within)", within)
    page.set_viewport_size(size)
    return found


def report(faults_by_place):
    return "\n".join(f"{place}: {one}" for place, some in faults_by_place.items() for one in some)


def tray(within, label="Hit dice"):
    """The faces in a tray, as they are read aloud, without the lost dice."""
    return within.get_by_role("group", name=label).locator(".tray-die > .die:not(.lost)")


def expect_faces(within, faces, label="Hit dice"):
    dice = tray(within, label)
    expect(dice).to_have_count(len(faces))
    for at, face in enumerate(faces):
        expect(dice.nth(at)).to_have_accessible_name(re.compile(f"showing {face}$"))


def tile(page, name):
    return page.locator(".tile").filter(has=page.get_by_role("heading", name=name, exact=True))


def pick(page, *names):
    for name in names:
        tile(page, name).get_by_role("checkbox").check()


def press_for(page, name, button, **options):
    """Pick a creature on Run, and press one of its buttons."""
    pick(page, name)
    press(page.locator("#selection"), button, **options)


def press_rare(page, button):
    press(page.locator("#board"), "More actions")
    press(overlay(page), button, exact=False)


def search_for(page, words):
    """Type into the search that opens over a page, and give its hits."""
    press(page.locator(".bar"), "Search")
    with page.expect_response("**/search?*"):
        page.locator("#quick-query").fill(words)
    return page.locator("#quick-found li")


def unfold(page):
    page.evaluate("document.querySelectorAll('main details').forEach((one) => (one.open = true))")


def use_real_dice(page):
    press(page.locator("#dice"), "Dice", exact=False)
    press(page, "Type in real dice")
    expect(page.locator(".dice-opener")).to_contain_text("Real dice")
    page.keyboard.press("Escape")


def type_faces(page, purpose, *faces):
    """Answer the pad that asks for real dice."""
    pad = page.locator("#pad:popover-open")
    expect(pad).to_contain_text(purpose)
    for at, face in enumerate(faces):
        pad.locator(f'[name="_face.{at}"][value="{face}"]').check()
    with page.expect_response("**/do"):
        press(pad, "Use these dice")


class Taps:
    """Counts the clicks that a page gets, across page loads."""

    def __init__(self, page):
        self.count = 0
        self._page = page
        page.expose_function("countTap", self._one_more)
        listen = "addEventListener('pointerdown', () => countTap(), true)"
        page.add_init_script(listen)
        page.evaluate(listen)

    def _one_more(self):
        self.count += 1

    @contextmanager
    def at_most(self, limit):
        self._page.evaluate("0")
        before = self.count - ignored_taps(self._page)
        yield
        self._page.evaluate("0")
        assert 0 < self.count - ignored_taps(self._page) - before <= limit
