"""From a tap to what Chromium paints, on a phone's screen and a processor slowed fourfold."""

import os
import shutil
from collections import defaultdict
from statistics import median

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.bench.rig import fights, report, serving

TABLES = 8
# A frame's callbacks run just before it is painted, and a task queued from one just after.
_WATCH = """() => {
  window.measured = new Promise((resolve) => addEventListener("click", ({ timeStamp }) => {
    const painted = (selector) => new Promise((seen) => {
      const frame = () => document.querySelector(selector) ? setTimeout(seen) : requestAnimationFrame(frame);
      requestAnimationFrame(frame);
    }).then(() => performance.now() - timeStamp);
    const entry = `#entries > .entry:first-child:not(#${document.querySelector("#entries > .entry").id})`;
    resolve(Promise.all([painted(`[aria-busy=true], ${entry}`), painted(entry)]));
  }, { capture: true, once: true }));
}"""  # noqa: E501


def _taps(page):
    """Each with the button to measure, once whatever leads to it is open."""
    overlay = page.locator(".overlay:popover-open")
    yield "A trait's check", page.locator("#vitals button[value^='command=check']").first
    page.locator("#actions").get_by_role("button", name="Take damage").tap()
    yield "Damage", overlay.locator(".pad button").first
    page.locator("#actions").get_by_role("button", name="Attack").tap()
    yield "An attack", overlay.locator("button[value*='target=']").first


def _play(browser, server, place, times):
    context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True)
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": place.session, "url": server.url}
    context.add_cookies([cookie])
    page = context.new_page()
    page.goto(server.url + place.path)
    page.wait_for_selector("body[data-live]")
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for name, button in _taps(page):
        page.wait_for_timeout(1000)
        page.evaluate(_WATCH)
        button.tap()
        times[name].append(page.evaluate("window.measured"))
        page.wait_for_timeout(1000)
    context.close()


def main():
    warm_up, *tables = fights(TABLES + 1)
    times = defaultdict(list)
    with serving() as server, sync_playwright() as playwright:
        path = os.environ.get("KIWF_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        _play(browser, server, warm_up.places[1], defaultdict(list))
        for table in tables:
            _play(browser, server, table.places[1], times)
        browser.close()
    for name, pairs in times.items():
        taken, result = zip(*pairs, strict=True)
        report(
            name,
            f"shown as taken in {median(taken):.0f} ms (worst {max(taken):.0f}); "
            f"result in {median(result):.0f} ms (worst {max(result):.0f})",
        )
