"""Playing through a proxy that does not carry streams.

Where a test says how soon, it stops the page's clock and moves it on itself.
"""

import pytest
from playwright.sync_api import expect

from campaigns.displays.tv_keys import tv_key
from campaigns.engine.selectors.log import PAGE
from tests.browser.screens import DESKTOP, go_to, overlay, press

# Notes each banner, however briefly it is shown.
WATCH_BANNERS = """
  window.banners = [];
  new MutationObserver(() => {
    const words = document.getElementById("offline")?.textContent;
    if (words) banners.push(words);
  }).observe(document, { childList: true, subtree: true });
"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def through(screens, proxy, cast):
    cast.player.create("Wren")

    def open_page(person, path="", *, stopped=False):
        page = screens.open(None, "/healthz", DESKTOP)
        page.add_init_script(WATCH_BANNERS)
        if stopped:
            page.clock.install(time=0)
            page.clock.pause_at(60)
        for name, value in screens.server.cookies(person).items() if person else ():
            page.context.add_cookies([{"name": name, "value": value, "url": proxy.url}])
        page.goto(proxy.url + (person.root if person else "") + path)
        if stopped:
            # htmx starts from a timer.
            page.clock.run_for(1)
        return page

    return open_page


def live_by(page, way, **patience):
    expect(page.locator("body")).to_have_attribute("data-live", way, **patience)


def tv_path(cast):
    return f"/tv/{cast.campaign.id}/{tv_key(cast.campaign, inviting=False)}"


def polled(page, seconds):
    """It must be polling by the time that its clock has moved on so far."""
    page.clock.run_for(1000 * seconds)
    live_by(page, "poll")


@pytest.mark.parametrize("fault", ["held", "buffered", "refused", "cut", "stalled"])
def test_a_sheet_and_the_tv_notice_within_ten_seconds(cast, server, proxy, through, fault):
    proxy.streams = "carried" if fault in ("stalled", "cut") else fault
    pages = [through(cast.player, stopped=True), through(None, tv_path(cast), stopped=True)]
    if proxy.streams == "carried":
        for page in pages:
            live_by(page, "stream")
        proxy.streams = "cut" if fault == "cut" else "held"
    server.do(cast.referee, "note", text="Hark")

    for page in pages:
        polled(page, 9)
        page.clock.resume()
        expect(page.locator("#entries")).to_contain_text("Hark")
    server.do(cast.referee, "note", text="Again")
    for page in pages:
        expect(page.locator("#entries")).to_contain_text("Again")
        assert page.evaluate("banners") == []


def test_a_tap_shows_without_waiting_for_the_next_poll(cast, proxy, through):
    proxy.streams = "held"
    page = through(cast.player, stopped=True)

    for trait in ("Brains", "Body"):
        press(page.get_by_role("group", name="Traits"), trait, exact=False)
        expect(page.locator("#last")).to_contain_text(f"checks {trait}")
    assert proxy.count("/poll") == 2


def test_a_tap_finds_out_that_a_stream_has_stalled(cast, proxy, through):
    page = through(cast.player, stopped=True)
    live_by(page, "stream")
    proxy.streams = "held"

    with page.expect_response("**/do"):
        press(page.get_by_role("group", name="Traits"), "Brains", exact=False)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    polled(page, 2)

    expect(page.locator("#last")).to_contain_text("checks Brains")


def test_a_log_that_was_scrolled_back_is_kept_and_amended(cast, server, proxy, through):
    first, *_ = [cast.referee.do("note", text=f"Note {n}")["entry"] for n in range(PAGE + 5)]
    proxy.streams = "refused"
    page = through(cast.player, "/log")
    page.get_by_role("link", name="Earlier entries").click()
    oldest = page.locator(f"#entry-{first}")
    expect(oldest).to_contain_text("Note 0")

    server.do(cast.referee, "undo", entry=first)
    server.do(cast.other, "rename_me", name="Nadia")
    server.do(cast.other, "note", text="Hark")

    expect(oldest).to_contain_text("Taken back.")
    expect(page.locator("#entries > li").first).to_contain_text("Hark")
    proxy.streams = "carried"
    live_by(page, "stream", timeout=90_000)
    polls = proxy.count("/poll")
    server.do(cast.other, "note", text="Again")
    expect(page.locator("#entries > li").first).to_contain_text("Again")
    expect(oldest).to_be_attached()
    assert (proxy.count("/poll"), page.evaluate("banners")) == (polls, [])


def test_a_hidden_tab_asks_nothing_and_the_next_page_polls_at_once(cast, server, proxy, through):
    proxy.streams = "held"
    page = through(cast.referee, stopped=True)
    polled(page, 5)

    page.evaluate(HIDE, True)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    server.do(cast.player, "note", text="Hark")
    page.clock.run_for(300_000)
    assert (page.evaluate("banners"), asked) == ([], [])

    page.evaluate(HIDE, False)
    expect(page.locator("#entries")).to_contain_text("Hark")
    go_to(page, "Party").wait_for_url("**/party")
    polled(page, 0)


def test_a_lost_poll_is_no_outage_but_a_real_one_is_said(cast, server, proxy, through):
    proxy.streams = "refused"
    page = through(cast.player)
    live_by(page, "poll")

    with page.expect_response(lambda one: "/poll?" in one.url and one.status == 502):
        proxy.polls_to_lose = 1
    server.do(cast.referee, "note", text="Hark")
    expect(page.locator("#entries")).to_contain_text("Hark")
    assert page.evaluate("banners") == []

    # As a tunnel answers whose server has gone. It must not be taken for a lost seat.
    proxy.outage = 404
    expect(page.locator("#offline")).to_contain_text("Offline")
    server.do(cast.referee, "note", text="Meanwhile")
    proxy.outage = None
    expect(page.locator("#entries")).to_contain_text("Meanwhile")
    expect(page.locator("#offline")).to_be_empty()


def test_being_removed_signed_out_or_reset_is_noticed(cast, server, proxy, through):
    proxy.streams = "refused"
    removed, tv = through(cast.other), through(None, tv_path(cast))
    idle, typing = through(cast.player), through(cast.player, "/log")
    for page in (removed, tv, idle, typing):
        live_by(page, "poll")
    press(typing, "Write a note")
    overlay(typing).get_by_label("Note").fill("Half a thought")

    server.do(cast.referee, "remove_member", member=cast.other.member.id)
    server.do(cast.referee, "reset_invite")
    cast.player.client.logout()

    expect(removed.locator("main")).to_contain_text("no longer")
    expect(tv.locator("main")).to_contain_text("This TV link does not work")
    expect(idle.get_by_label("Password")).to_be_visible()
    expect(typing.locator("#offline")).to_contain_text("You are signed out")
    expect(overlay(typing).get_by_label("Note")).to_have_value("Half a thought")


@pytest.mark.parametrize("streams", ["carried", "refused"])
@pytest.mark.parametrize("screen", ["page", "TV"])
def test_a_page_that_another_release_drew_loads_again(through, proxy, cast, streams, screen):
    proxy.streams = streams
    page = through(cast.player) if screen == "page" else through(None, tv_path(cast))
    way = "stream" if streams == "carried" else "poll"
    live_by(page, way)

    with page.expect_navigation():
        page.evaluate(
            """() => {
              const { dataset } = document.querySelector("[data-stream]");
              for (const name of ["stream", "poll"]) dataset[name] += "0";
              dispatchEvent(new Event("online"));
            }"""
        )

    live_by(page, way)
