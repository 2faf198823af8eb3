"""Preparing an adventure on one page and running it on Run, counted in taps."""

import io
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from campaigns.adventures.models import Adventure, Area
from campaigns.displays.tv_keys import tv_key
from tests.browser.screens import (
    Taps,
    centre,
    double_tap,
    faults,
    go_to,
    live,
    overlay,
    press,
    press_rare,
    tile,
)
from tests.campaigns.adventures.running import (
    BARROW,
    encoded,
    places_of,
    two_halves,
    write,
)
from tests.campaigns.api.scripts import Script

TABLE = "| d2 | What |\n|---|---|\n| 1 | Fog |\n| 2 | 2 [[Goblin]] |"
SIX_ROOMS = f"""# The Mill
## Wandering
{TABLE}
## 1. Yard
> Weeds.
## 2. Store
[[fight: 2d4 Goblin]]
## 3. Stair
A [[Flour chute]].
## 4. Loft
[[Miller’s key]]
## 5. Wheel
[[fight: Ogre, 2 Wolves]]
## 6. Pond
[[Eel song]]

{TABLE}"""


def link(page, name):
    return page.locator(".adventure-text").get_by_role("link", name=name).first


def read(page, place):
    page.locator("#stage-contents").get_by_role("button", name=place).click()
    expect(page.locator("#stage-text h2")).to_contain_text(place)


def point(page, x, y):
    box = page.locator(".map-sheet").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def tap_map(page, x, y):
    page.wait_for_timeout(450)
    page.mouse.click(*point(page, x, y))


def png():
    file = io.BytesIO()
    two_halves().save(file, "PNG")
    return {"name": "keep.png", "mimeType": "image/png", "buffer": file.getvalue()}


def test_six_rooms_are_prepared_on_one_page_in_fifteen_taps(cast, desktop):
    page = desktop(cast.referee)
    loads = []

    with Taps(page).at_most(15):
        go_to(page, "Prepare").get_by_role("link", name="Write an adventure").click()
        live(page)
        page.on("load", lambda: loads.append(page.url))
        page.keyboard.insert_text(SIX_ROOMS)
        for name, form, save in (
            ("Flour chute", "Trap", "Save"),
            ("Miller’s key", "Card", "Save as item"),
            ("Eel song", "Card", "Save as ritual"),
        ):
            link(page, name).click()
            press(overlay(page), form)
            overlay(page).locator("textarea").first.click()
            page.keyboard.insert_text("As the miller left it.")
            press(overlay(page), save)
            expect(page.locator("a.link", has_text=name)).to_be_visible()
        assert (faults(page), loads) == ([], [])
        press(page.locator("#adventure-form"), "Save")

    expect(page.locator("#document").get_by_role("heading", name="6 Pond")).to_be_visible()
    assert page.locator(".missing, .aside").count() == 0
    assert [page.locator(kind).count() for kind in ("button.fight", ".table-line")] == [2, 2]
    assert [card["text"] for card in Script(cast.referee).read("cards")] == [
        "As the miller left it."
    ] * 2


def test_a_picture_is_pasted_into_the_text_and_a_draft_outlives_the_page(cast, desktop):
    page = desktop(cast.referee, "/adventures/new")
    page.keyboard.insert_text("## 1. Gate")
    paste = """(data) => {
      const clipboardData = new DataTransfer();
      const bytes = Uint8Array.from(atob(data), (c) => c.charCodeAt());
      clipboardData.items.add(new File([bytes], "a.png"));
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }"""

    page.evaluate(paste, b64encode(b"no picture").decode())
    expect(page.get_by_role("alert").filter(has_text="could not be read")).to_be_visible()
    page.evaluate(paste, encoded(two_halves()))
    expect(page.locator("#draft img")).to_have_js_property("naturalWidth", 400)
    page.reload()

    expect(page.locator("#draft img")).to_be_visible()
    double_tap(page.get_by_role("button", name="Save"))
    expect(page.get_by_role("button", name="Show", exact=True)).to_be_visible()
    assert Adventure.objects.count() == 1


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_the_referees_tap_counts(cast, request, phone, size):
    cast.player.create("Wren")
    cast.referee.do("start_session")
    wandering = BARROW.replace(
        "| 3 | 2d4 [[Giant rat]] |\n| 4 | Brine drips on the torch |", ""
    ).replace("1-2", "1-4")
    write(cast.referee, f"{wandering}\n## 7. Trap\n[[Dart wall]]")
    page, player = request.getfixturevalue(size)(cast.referee), phone(cast.player)
    taps = Taps(page)

    with taps.at_most(2):
        read(page, "The two cisterns")
        press(page.locator("#stage-text"), "Enter and show")
    expect(player.get_by_role("region", name="The referee shows")).to_contain_text("Black water")
    assert faults(page) + faults(player) == []
    press(player, "Close")
    player.reload()
    live(player)
    expect(player.get_by_role("region", name="The referee shows")).to_be_hidden()

    read(page, "Trap")
    with taps.at_most(2):
        link(page, "Dart wall").click()
        expect(overlay(page)).to_contain_text("Holes at knee height")
        assert faults(page, "#link-preview") == []
        press(overlay(page), "Wren", exact=False)
    expect(page.locator("#entries")).to_contain_text("Dart wall")

    with taps.at_most(1):
        press(page, "+10 minutes")
    expect(page.locator("#entries")).to_contain_text("moves on 10 minutes")

    with taps.at_most(2):
        press(page.locator("#stage"), "Roll Wandering")
        page.locator(".entry-offers button:visible").first.click()
    expect(page.locator("#foes")).to_contain_text("Goblin")


def test_areas_are_drawn_tied_revealed_and_pinned(cast, desktop, phone):
    adventure = write(cast.referee, "## 1. Gate\n## 2. Yard")
    cast.player.create("Wren")
    page, player = (
        desktop(cast.referee, f"/adventures/{adventure}"),
        phone(cast.player, has_touch=True),
    )
    page.get_by_role("link", name="Add a map").click()
    page.get_by_label("Picture").set_input_files(png())
    press(page, "Add the map")
    live(page)

    page.mouse.move(*point(page, 0.1, 0.1))
    page.mouse.down()
    page.mouse.move(*point(page, 0.4, 0.9), steps=4)
    page.mouse.up()
    expect(overlay(page).get_by_role("button", name="Add the area")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("[data-area]")).to_have_count(1)
    press(page, "Polygon")
    for corner in ((0.6, 0.1), (0.9, 0.1), (0.75, 0.9), (0.6, 0.1)):
        tap_map(page, *corner)
    press(overlay(page), "Add the area")
    expect(page.locator(".area-list")).to_contain_text("2. Yard")
    box, triangle = Area.objects.order_by("created_at")
    assert [box.place_id, triangle.place_id] == places_of(cast.referee, adventure)
    assert box.points[2] == pytest.approx([0.4, 0.9], abs=0.01)
    assert len(triangle.points) == 3
    expect(player.locator("#current_map")).to_be_hidden()

    press(page.locator(".map-tools"), "Reveal")
    tap_map(page, 0.2, 0.5)
    expect(player.locator(".map img")).to_have_js_property("naturalWidth", 400)
    press(player, "Pin a note")
    player.wait_for_timeout(450)
    player.touchscreen.tap(*point(player, 0.25, 0.7))
    overlay(player).get_by_label("Note").fill("Bats")
    player.keyboard.press("Enter")
    expect(page.locator(".map-pins")).to_contain_text("Bats")
    (pin,) = Script(cast.referee).read("maps")[0]["pins"]
    assert (pin["x"], pin["y"]) == pytest.approx((0.25, 0.7), abs=0.02)
    assert faults(page) + faults(player) == []

    tap_map(page, 0.2, 0.2)
    expect(player.locator("#current_map")).to_be_hidden()


def test_a_map_is_pinched_and_then_fetches_a_sharper_picture(cast, phone, server):
    chart = cast.referee.do("add_map", name="Keep", picture=encoded(two_halves(3300, 3300)))["map"]
    cast.referee.do("add_area", map=chart, points=[[0, 0], [1, 1]], revealed=True)
    page = phone(cast.player, has_touch=True, device_scale_factor=2)
    sheet, (x, y) = page.locator(".map-sheet"), centre(page.locator(".map-frame"))
    width, screen = sheet.bounding_box()["width"], page.context.new_cdp_session(page)

    for kind, gap in (("touchStart", 20), ("touchMove", 60), ("touchMove", 100), ("touchEnd", 0)):
        points = [{"x": x - gap, "y": y, "id": 1}, {"x": x + gap, "y": y, "id": 2}] * bool(gap)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    expect(page.locator(".sharper")).to_have_js_property("naturalWidth", 3300)
    assert sheet.bounding_box()["width"] == pytest.approx(5 * width, rel=0.05)
    server.do(cast.referee, "add_pin", map=chart, x=0.5, y=0.5, text="Well", hidden=False)
    expect(page.locator(".pin")).to_be_visible()
    assert sheet.bounding_box()["width"] == pytest.approx(5 * width, rel=0.05)


def test_the_starter_is_run_to_its_end_without_leaving_run(cast, desktop, phone, screens):
    for person, name in ((cast.player, "Wren"), (cast.other, "Oak"), (cast.other, "Pell")):
        person.create(name)
    cast.referee.do("start_session")
    page, phones = (
        desktop(cast.referee),
        [phone(one) for one in (cast.player, cast.other, cast.other)],
    )
    address = f"/tv/{cast.campaign.id}/{tv_key(cast.campaign, inviting=False)}"
    tv, text, left = (
        screens.open(None, address, {"width": 1280, "height": 720}),
        page.locator("#stage-text"),
        [],
    )
    page.on("load", lambda: left.append(page.url))

    def enter(place, words):
        read(page, place)
        press(text, "Enter and show")
        for screen in (*phones, tv):
            expect(screen.locator(".boxed:visible").first).to_contain_text(words)

    def act(name, button):
        link(page, name).click()
        press(overlay(page), button, exact=False)
        expect(page.locator("#link-preview")).to_be_hidden()

    def fight(foe):
        expect(text.locator("[data-forecast]").first).to_contain_text("Party wins")
        press(text, "Start", exact=False)
        expect(tile(page, foe)).to_be_visible()
        expect(text).to_be_hidden()
        press(page.locator("#board"), "End the fight")
        expect(text).to_be_visible()

    press(page, "Add the starter adventure")
    for tracker in ("Torch", "Something stirs", "The hymn"):
        act(tracker, "Start")
    expect(tv.locator("#trackers")).to_contain_text("1 hour left")
    expect(tv.locator("#trackers")).not_to_contain_text("Something stirs")
    enter("The bell chamber", "A green bell")
    act("Body check", "Wren")
    expect(phones[0].locator("#vitals")).to_contain_text("Body")
    text.get_by_role("checkbox").click()
    expect(text.get_by_role("checkbox")).to_be_checked()
    enter("The ringers’ loft", "Six coats")
    press(text, "3d6 gold")
    page.locator(".entry-offers button:visible").first.click()
    expect(page.locator("#entries")).to_contain_text("The loot pile gains")
    enter("The nave", "Cold water")
    expect(text).to_contain_text("Start 3 drowned choristers")
    fight("Drowned chorister 1")
    enter("The side chapel", "A girl of ten")
    act("Tansy", "Meet")
    enter("The organ passage", "Lead pipes")
    act("Organ pipes", "Oak")
    press(page.locator("#trackers"), "+1")
    enter("The sexton’s hole", "A cupboard")
    act("The Last Verse", "Pell")
    enter("The crypt", "The tombs")
    act("The Precentor’s Ring", "Wren")
    enter("The choir", "Stalls rise")
    fight("The Precentor")
    expect(tv.locator(".party-marker")).to_be_visible()
    assert faults(tv) == []
    read(page, "Afterwards")
    expect(text).to_contain_text("Finish a quest under More actions")
    press_rare(page, "Finish a quest")
    press(overlay(page), "Roll the months")
    expect(phones[0].locator("#vitals")).to_contain_text("Level 2")
    press(page, "End session")
    expect(page.get_by_role("link", name="Read the recap")).to_be_visible()

    assert left == []
    recap = cast.campaign.sessions.get().recap
    for told in ("reaches “The organ passage”.", "meets Tansy", "A green bell", "Precentor’s Ring"):
        assert told in recap


def test_on_a_phone_running_trackers_share_the_first_screen_with_the_adventure(cast, phone):
    cast.player.create("Wren")
    cast.referee.do("start_session")
    cast.referee.do("add_starter_adventure")
    page = phone(cast.referee)
    for tracker in ("Torch", "The hymn"):
        link(page, tracker).click()
        press(overlay(page), "Start")
        expect(page.locator("#link-preview")).to_be_hidden()
    expect(page.locator(".tracker-list > li")).to_have_count(2)

    page.evaluate("scrollTo(0, 0)")

    expect(page.locator(".tracker-list")).to_be_in_viewport(ratio=1)
    expect(page.locator("#stage-text p").first).to_be_in_viewport(ratio=1)
    assert faults(page) == []


def test_a_links_preview_closes_while_run_still_shows_the_invite(cast, desktop):
    cast.referee.do("add_starter_adventure")
    page = desktop(cast.referee)
    expect(page.get_by_label("Or send the link")).to_be_visible()

    link(page, "Torch").click()
    press(overlay(page), "Close")

    expect(overlay(page)).to_have_count(0)


def test_a_tracker_and_the_calendar_are_set_from_their_forms(cast, desktop):
    page = desktop(cast.referee, "/settings")
    press(page, "Name the calendar")
    overlay(page).get_by_label("Months").fill("Thaw 28\nFrost 40")
    press(overlay(page), "Save")
    expect(page.locator("#calendar")).to_contain_text("1 Thaw, year 1")
    live(go_to(page, "Run"))

    press(page, "Add a tracker")
    assert faults(page, "#new-tracker") == []
    press(overlay(page), "Event", exact=False)
    overlay(page).get_by_label("Name").fill("W" * 80)
    overlay(page).get_by_label("Day").fill("29")
    page.keyboard.press("Enter")
    expect(overlay(page)).to_contain_text("only 28 days")
    overlay(page).get_by_label("Frost").check()
    press(overlay(page), "Start it")

    expect(page.locator(".tracker-list")).to_contain_text("29 Frost, year 1")
    assert faults(page) == []


def test_a_check_called_under_boxed_text_beckons_and_loot_is_one_tap(cast, phone, desktop, server):
    wren = cast.player.create("Wren")
    text = "## 1. Hall\n> Dark.\n\nHere: [[loot: five candles]]"
    (hall,) = places_of(cast.referee, write(cast.referee, text))
    player, referee = phone(cast.player, f"/characters/{wren}"), desktop(cast.referee)
    server.do(cast.referee, "enter_place", place=hall, show=True)
    expect(player.locator("[data-showing]")).to_be_visible()

    server.do(cast.referee, "call_check", trait="brains")
    player.locator(".beckoning").click()

    expect(player.locator("[data-showing]")).to_be_hidden()
    expect(player.locator("#vitals .prompt")).to_be_in_viewport()
    double_tap(referee.get_by_role("button", name="Loot five candles"))
    expect(player.locator("#loot-open")).to_be_visible()
    assert sum("andles" in entry for entry in cast.player.log()) == 1
