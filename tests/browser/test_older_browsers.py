"""What older browsers, and any browser on plain HTTP, do without. See also `test_journey.py`."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaigns.displays.tv_keys import tv_key
from tests.browser.screens import DESKTOP, PAUSE, centre, live, overlay, press
from tests.faults.devices import eventually

STYLES = "".join(file.read_text() for file in sorted(settings.ASSETS.glob("static/*/*.css")))


def test_styles_that_ios_16_would_drop_are_said_its_way_too():
    spoken = re.findall(r'(content: "[^"]*"; )?content: ("[^"]*") / ', STYLES)
    assert spoken
    assert [plain for plain, _ in spoken] == [f"content: {text}; " for _, text in spoken]
    for_both = (r":is(:popover-open, .\:popover-open)", "selector(:popover-open)")
    others = re.sub("|".join(map(re.escape, for_both)), "", STYLES)
    assert not re.search(r"(?<!\\):popover-open", others)


@pytest.mark.parametrize("lacking", ["1dvh", ":has(a)", "width >= 0px"])
def test_a_browser_that_is_too_old_is_told_so_without_any_script(cast, phone, lacking):
    def as_it_reads_them(route):
        styles = route.fetch().text().replace(lacking, "?")
        route.fulfill(body=styles, content_type="text/css")

    page = phone(cast.player, java_script_enabled=False)
    sentence = page.get_by_text("This browser is too old")
    expect(sentence).to_be_hidden()
    page.route("**/all.css*", as_it_reads_them)

    for path in (f"/join/{cast.campaign.invite}", cast.player.root, "/sign-in", "/nowhere"):
        page.goto(path)
        expect(sentence).to_be_in_viewport(ratio=1)


def test_a_tap_outside_closes_an_overlay_that_the_browser_would_leave_open(cast, phone):
    page = phone(cast.player, f"/characters/{cast.player.create('Wren')}", has_touch=True)
    entries = len(cast.player.log())
    trait = centre(page.get_by_role("group", name="Traits").get_by_role("button").first)
    page.locator("#account-menu").evaluate("(one) => (one.popover = 'manual')")
    press(page, "Account")
    expect(overlay(page)).to_be_visible()
    page.wait_for_timeout(1000 * PAUSE)

    page.touchscreen.tap(*trait)

    expect(page.locator(".overlay:popover-open")).to_have_count(0)
    press(page.get_by_role("group", name="Traits"), "Body", exact=False)
    expect(page.locator("#last")).to_contain_text("checks Body")
    assert len(cast.player.log()) == entries + 1


@pytest.mark.parametrize(
    ("lock", "videos"),
    [
        ("undefined", 1),
        ("{ request: () => Promise.reject() }", 1),
        ("{ request: async () => 1 }", 0),
    ],
)
def test_a_tv_without_a_wake_lock_plays_a_video_for_ever(cast, screens, lock, videos):
    tv = screens.open(None, "/healthz", DESKTOP)
    tv.add_init_script(f"Object.defineProperty(navigator, 'wakeLock', {{ value: {lock} }})")
    tv.goto(f"/tv/{cast.campaign.id}/{tv_key(cast.campaign, inviting=False)}")
    live(tv)

    expect(tv.locator("video")).to_have_count(videos)
    for video in tv.locator("video").all():
        expect(video).to_have_js_property("paused", False)
        assert video.bounding_box() == {"x": 0, "y": 0, **DESKTOP}
        assert eventually(lambda video=video: video.evaluate("(one) => one.currentTime"))
        video.evaluate("(one) => (one.currentTime = 19)")
        tv.mouse.click(600, 400)
        expect(video).to_have_js_property("muted", False)
        assert eventually(lambda video=video: video.evaluate("(one) => one.currentTime") < 10)
        expect(video).to_have_js_property("paused", False)
