"""How the pages look and who can use them, tried on the sample campaign."""

import pytest
from playwright.sync_api import expect

from campaigns.accounts.commands.membership import join
from campaigns.play.demo import demo_members
from tests.browser.screens import DESKTOP, faults, report
from tests.cast import Person
from tests.factories import AccountFactory

# The ids of those that hold a kind of element that no earlier one does.
UNLIKE_OVERLAYS = """() => {
  const kinds = new Set();
  return [...document.querySelectorAll(".overlay:not(#pad)")].filter((overlay) => {
    const known = kinds.size;
    for (const { tagName, classList, type } of overlay.querySelectorAll("*")) {
      kinds.add([tagName, classList, type].join());
    }
    return kinds.size > known;
  }).map((overlay) => overlay.id);
}"""
OPEN_ALONE = """(id) => {
  const outer = (overlay) => overlay.parentElement.closest(".overlay");
  const open = (overlay) => overlay && (open(outer(overlay)), overlay.showPopover());
  document.querySelector(".overlay:popover-open")?.hidePopover();
  open(document.getElementById(id));
  for (const fold of document.querySelectorAll(`#${id} details`)) fold.open = true;
}"""


@pytest.fixture
def demo(transactional_db):
    return {role: Person(m.account, m.campaign) for role, m in demo_members().items()}


def test_a_fight_and_every_kind_of_overlay_in_it_are_accessible(demo, phone, desktop):
    found = {}
    for page in (desktop(demo["Referee"]), phone(demo["Player"], "/resume")):
        found[page.url] = faults(page)
        for key in page.evaluate(UNLIKE_OVERLAYS):
            page.evaluate(OPEN_ALONE, key)
            found[page.url, page.inner_text(f"#{key}-title")] = faults(page, f"#{key}")

    assert len(found) > 8
    assert not any(found.values()), report(found)


def test_a_phone_shows_all_that_a_fight_needs_without_scrolling(demo, phone):
    page = phone(demo["Player"], "/resume")

    dock = page.locator(".dock").bounding_box()
    for name in ("Hit dice", "Armor dice", "Defenses", "Traits"):
        box = page.locator("#vitals").get_by_role("group", name=name).bounding_box()
        assert box["y"] + box["height"] <= dock["y"], name
    for name in ("Attack", "Take damage"):
        expect(page.locator(".dock").get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    expect(page.locator("#last .entry")).to_be_in_viewport()

    page.set_viewport_size(DESKTOP)
    vitals, log = (page.locator(part).bounding_box() for part in ("#vitals", "#entries"))
    assert vitals["x"] + vitals["width"] <= log["x"]
    expect(page.locator("#entries .entry").first).to_be_in_viewport()


def test_the_device_chooses_the_theme_and_whether_dice_tumble(cast, phone):
    page = phone(cast.player, f"/characters/{cast.player.create('Wren')}")
    page.evaluate("addEventListener('animationstart', (e) => (window.moved = e.animationName))")
    brightness = "+getComputedStyle(document.body).color.match(/\\d+/)[0]"
    inks = []

    for rolls, scheme, motion in ((1, "dark", "reduce"), (2, "light", "no-preference")):
        assert page.evaluate("window.moved") is None
        page.emulate_media(color_scheme=scheme, reduced_motion=motion)
        inks.append(page.evaluate(brightness))
        page.locator("button.trait").first.click()
        expect(page.locator("#entries .check-entry")).to_have_count(rolls)
        expect(page.locator("#spoken")).not_to_be_empty()

    page.wait_for_function("() => window.moved === 'tumble'")
    assert inks[0] > 200 > 60 > inks[1]


def test_six_characters_and_a_fight_fit_the_referees_screen(demo, desktop):
    referee = demo["Referee"]
    for name in ("Oswin", "Petra"):
        account = AccountFactory()
        join(referee.campaign, account, name=name)
        Person(account, referee.campaign).do("roll_character")
    referee.do("add_foes", monster="goblin", count=3)
    referee.do("start_fight")

    page = desktop(referee)

    expect(page.locator(".tile")).to_have_count(12)
    for part in (*page.locator(".tile").all(), page.locator("#hand")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_cold_sheet_is_light_and_asks_no_other_site(demo, phone, server):
    page = phone(demo["Player"], "/resume")

    loaded = page.evaluate(
        """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
          .map((entry) => [entry.name, entry.transferSize])"""
    )

    assert all(name.startswith(server.url) for name, _ in loaded)
    assert len(loaded) <= 10
    assert sum(size for _, size in loaded) <= 150_000
