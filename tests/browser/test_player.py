"""A player's page, used by touch: Sheet, Pack, Table and Story."""

import io
import re
from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar
from PIL import Image
from playwright.sync_api import expect

from campaigns.accounts.commands.membership import empty_solo
from rules.games import all_games
from tests.browser.screens import (
    NARROWEST,
    PHONE,
    Taps,
    centre,
    double_tap,
    faults,
    go_to,
    live,
    overlay,
    press,
    report,
    search_for,
)
from tests.cast import Person, make_cast

PANES = ("Sheet", "Pack", "Table", "Story")
TWO_SCREENS = 2 * PHONE["height"]


@pytest.fixture
def hero(cast):
    cast.friend = cast.other.create("Wren")
    return cast.player.create("Brannoc", race="dwarf", character_class="soldier", kit=True)


@pytest.fixture
def sam(cast, hero, phone):
    return phone(cast.player, "/resume", has_touch=True, is_mobile=True)


def touch(within, name):
    within.get_by_role("button", name=re.compile(f"^{name}")).first.tap()


def touch_pane(page, name):
    page.locator("#nav").get_by_role("link", name=name).tap()


def gear(page, name):
    return page.locator("#gear .gear-row", has=page.locator(".gear-name", has_text=name))


def height(page):
    return page.evaluate("document.documentElement.scrollHeight")


def test_the_four_switch_with_no_request_and_keep_their_place(sam):
    asked = []
    sam.on("request", lambda request: asked.append(request.url))
    places = {}
    for at, name in enumerate(PANES, 1):
        touch_pane(sam, name)
        expect(sam.locator(".pane:visible")).to_have_attribute("aria-label", name)
        places[name] = sam.evaluate("(y) => (scrollTo(0, y), scrollY)", 40 * at)

    for name in PANES:
        touch_pane(sam, name)
        assert sam.evaluate("scrollY") == places[name] > 0
    sam.go_back()
    expect(sam.locator("#nav [aria-current]")).to_have_text("Table")
    # Chromium itself looks up the tab's icon again whenever the address changes.
    assert [url for url in asked if not url.endswith("/flame.svg")] == []
    sam.reload()
    expect(sam.locator(".pane:visible")).to_have_attribute("aria-label", "Table")


def test_on_a_desktop_they_stand_side_by_side_with_the_log_in_view(cast, hero, desktop):
    page = desktop(cast.player, "/resume")

    boxes = [pane.bounding_box() for pane in page.locator(".pane").all()]
    assert len(boxes) == 4
    assert all(a["x"] + a["width"] <= b["x"] + 1 for a, b in pairwise(boxes))
    expect(page.locator("#entries .entry").first).to_be_in_viewport()
    assert faults(page) == []


def test_every_games_sheet_fits_two_screens(screens, phone):
    page, heights = phone(), {}
    for key, game in all_games().items():
        cast = make_cast(key)
        quickest = game.creation(cast.player.viewer.table)[0]
        cast.player.do(quickest.command, **dict(quickest.args))
        heights[key] = height(screens.visit(page, cast.player, "/resume"))

    assert {key: tall for key, tall in heights.items() if tall > TWO_SCREENS} == {}


def test_a_veterans_fight_fits_two_screens_with_the_foes_on_the_first(cast, hero, screens, sam):
    for number in range(8):
        cast.player.do("write_ability", character=hero, name=f"Feat {number}", text="Long. " * 40)
    cast.referee.do("add_foes", monster="goblin", count=8)
    cast.referee.do("improvise_foes", name="Grukk the Salt King", hit_dice=8)
    cast.referee.do("start_fight")
    cast.referee.do("pass_turn", to=hero)
    screens.visit(sam, cast.player, "/resume")

    assert height(sam) <= TWO_SCREENS
    foes, dock = (sam.locator(part).bounding_box() for part in ("#foes_in_view", ".dock"))
    assert foes["y"] + foes["height"] <= dock["y"]
    expect(sam.locator("#foes_in_view")).to_contain_text("Goblins ×8")
    expect(sam.locator("#vitals .prompt")).to_contain_text("Do two: an attack or ability, a move")
    expect(sam.locator("#vitals .prompt").get_by_role("button")).to_have_text(["End turn"])
    sam.locator("#features summary", has_text="Feat 3").tap()
    expect(sam.locator(".brief[open] > p")).to_contain_text("Long. Long.")


def test_the_everyday_things_take_few_taps(cast, hero, server, sam):
    server.do(cast.referee, "improvise_foes", name="Ogre", hit_dice=9)
    taps, torches = Taps(sam), gear(sam, "Torches").locator(".gear-count")

    with taps.at_most(2):
        touch_pane(sam, "Pack")
        touch(gear(sam, "Torches"), "Use")
        expect(torches).to_have_text("×2")
    touch(sam.locator("#bubble"), "Undo")
    expect(torches).to_have_text("×3")
    touch_pane(sam, "Sheet")
    with taps.at_most(3):
        touch_pane(sam, "Pack")
        touch(gear(sam, "Torches"), "Give")
        touch(overlay(sam), "Wren")
        expect(torches).to_have_text("×2")
    assert cast.other.facts(cast.friend).gear == "torches"

    touch_pane(sam, "Sheet")
    with taps.at_most(1):
        expect(search_for(sam, "dying").first).to_contain_text("You have no hit dice but can still")
    sam.keyboard.press("Escape")
    for opener, choice, result in (("Take damage", "3", "3 damage"), ("Attack", "Ogre", "Ogre")):
        with taps.at_most(2):
            touch(sam.locator("#actions"), opener)
            touch(overlay(sam), choice)
            expect(sam.locator("#last")).to_contain_text(result)


def test_gear_is_typed_pasted_changed_and_seen_live(cast, hero, sam, desktop):
    referee = desktop(cast.referee, f"/characters/{hero}")
    field = go_to(sam, "Pack").get_by_label("Gear to add")

    field.fill("Rope, 10 lb")
    field.press("Enter")
    expect(gear(referee, "Rope").last).to_contain_text("10 lb")
    expect(field).to_have_value("")
    expect(field).to_be_focused()
    field.fill("- Six candles\n- 2 torches\n- <b>Salt & Ash</b>")
    touch(sam.locator("#gear"), "Add")
    expect(gear(sam, "Torches").locator(".gear-count")).to_have_text("×5")
    expect(gear(sam, "<b>Salt & Ash</b>")).to_be_visible()

    double_tap(gear(sam, "Candles").get_by_role("button", name="Use", exact=True))
    expect(gear(referee, "Candles").locator(".gear-count")).to_have_text("×5")
    touch(gear(sam, "Candles"), "Candles")
    overlay(sam).get_by_label("Pounds").fill("heavy")
    overlay(sam).get_by_label("Note").fill("Black")
    touch(overlay(sam), "Save")
    expect(overlay(sam).get_by_label("Pounds")).to_be_focused()
    overlay(sam).get_by_label("Pounds").fill("1/2")
    overlay(sam).get_by_label("Pounds").press("Enter")
    expect(gear(referee, "Candles")).to_contain_text("2.5 lb · Black")

    touch(gear(sam, "Candles"), "Give")
    overlay(sam).get_by_label("How many").fill("4")
    touch(overlay(sam), "Put in the stash")
    touch(sam.locator("#stash"), "Take")
    overlay(sam).get_by_label("How many").fill("3")
    touch(overlay(sam), "Take")
    expect(gear(referee, "Candles").locator(".gear-count")).to_have_text("×4")


def test_a_dealt_card_arrives_and_goes_into_the_pack(cast, hero, server, sam):
    cards = [cast.referee.do("create_card", kind="item", name=n)["card"] for n in "ABCD"]
    arrival = sam.locator("#arrival:popover-open")

    touch(sam.locator("#actions"), "Take damage")
    server.do(cast.referee, "give_card", card=cards[0], character=hero)
    expect(sam.locator('#nav [data-destination="pack"]')).to_have_attribute("data-news", "")
    expect(arrival).to_have_count(0)
    touch(overlay(sam), "Close")
    expect(arrival.get_by_role("heading")).to_have_text("A")
    assert faults(sam) == []
    touch(arrival, "Into your Pack")
    expect(arrival).to_have_count(0)

    server.do(cast.referee, "give_card", card=cards[3], character=hero)
    expect(arrival).to_be_visible()
    sam.touchscreen.tap(*centre(sam.locator("button.trait").first))
    expect(arrival).to_have_count(0)
    assert cast.player.log()[-1] == "Brannoc receives the item D."

    slip = server.do(cast.referee, "give_card", card=cards[1], character=hero)["entry"]
    expect(arrival.get_by_role("heading")).to_have_text("B")
    server.do(cast.referee, "undo", entry=slip)
    expect(arrival).to_have_count(0)

    sam.goto("/account")
    server.do(cast.referee, "give_card", card=cards[2], character=hero)
    sam.goto(f"{cast.player.root}/resume")
    expect(arrival.get_by_role("heading")).to_have_text("C")
    touch_pane(sam, "Pack")
    expect(sam.locator("#cards .card-face h3")).to_have_text(["A", "C", "D"])
    expect(sam.locator("#nav [data-news]")).to_have_count(0)


def test_terms_explain_themselves_and_the_primer_is_offered_once(sam):
    touch(sam, "New here")
    expect(overlay(sam)).to_contain_text("They are your life")
    for size in (NARROWEST, PHONE):
        sam.set_viewport_size(size)
        assert overlay(sam).evaluate("(one) => one.scrollHeight <= one.clientHeight")
    touch(overlay(sam), "Got it")
    sam.reload()
    live(sam)
    expect(sam.locator("#primer-offer")).to_have_count(0)

    for word, meaning in (("Hit dice", "With none left you are dying"), ("Wits", "your mind")):
        sam.locator("#vitals").get_by_role("link", name=word).tap()
        expect(sam.locator("#bubble:popover-open")).to_contain_text(meaning)
    assert "/characters/" in sam.url


def upload(page, data, name="me.png"):
    file = {"name": name, "mimeType": "image/png", "buffer": data}
    page.get_by_label("Choose a picture").set_input_files(file)


def test_a_portrait_is_cropped_and_appears_on_every_screen(cast, hero, sam, desktop):
    referee, file = desktop(cast.referee), io.BytesIO()
    picture = Image.new("RGB", (1500, 500), "red")
    picture.paste("blue", (1000, 0, 1500, 500))
    picture.save(file, "PNG")

    touch(sam, "Change the portrait")
    expect(sam.get_by_label("Take a photo")).to_have_attribute("capture", "user")
    upload(sam, file.getvalue())
    crop = sam.locator("#portrait-crop canvas")
    crop.hover()
    sam.mouse.down()
    sam.mouse.move(-300, crop.bounding_box()["y"] + 100, steps=4)
    sam.mouse.up()
    assert faults(sam, "#portrait") == []
    touch(overlay(sam), "Save the portrait")

    shown = referee.locator("#party img.portrait")
    expect(shown).to_have_js_property("naturalWidth", 512)
    expect(referee.locator("#entries img.portrait").first).to_be_visible()
    url = shown.get_attribute("src")
    red, _, blue = Image.open(io.BytesIO(cast.other.client.get(url).content)).getpixel((20, 256))[
        :3
    ]
    assert (red < 30, blue > 220) == (True, True)

    touch(sam, "Change the portrait")
    for data, said in ((b"words", "could not be read"), (b"0" * 11_000_000, "at most 10 MB")):
        upload(sam, data)
        expect(overlay(sam).locator(".refusal")).to_contain_text(said)
    expect(sam.locator("#vitals img.portrait")).to_have_attribute("src", url)
    touch(overlay(sam), "Take it down")
    expect(referee.locator("img.portrait")).to_have_count(0)


def test_a_picture_opens_on_the_whole_screen_and_is_pinched(cast, hero, phone):
    file = io.BytesIO()
    Image.new("RGB", (500, 500), "teal").save(file, "PNG")
    file.name, _ = "me.png", file.seek(0)
    cast.player.client.post(f"{cast.player.root}/characters/{hero}/portrait", {"picture": file})
    page = phone(cast.other, f"/characters/{hero}", has_touch=True, is_mobile=True)

    page.get_by_role("link", name="See the portrait").tap()
    picture, screen = page.locator(".lightbox img"), page.context.new_cdp_session(page)
    expect(picture).to_have_js_property("naturalWidth", 500)
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        points = [{"x": 195 + side * apart, "y": 400} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert picture.bounding_box()["width"] == pytest.approx(2 * PHONE["width"])
    press(page.locator(".lightbox"), "Close")
    expect(picture).to_have_count(0)


def test_a_date_is_proposed_answered_and_downloaded_across_time_zones(cast, hero, phone, desktop):
    referee = desktop(cast.referee, "/story", timezone_id="America/Phoenix")
    sam = phone(cast.player, "/story", has_touch=True, timezone_id="Asia/Tokyo", locale="en-GB")
    zone = ZoneInfo("America/Phoenix")
    first = datetime.now(zone).replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(9)

    press(referee, "Pick a date")
    referee.get_by_label("Date and time").fill(f"{first:%Y-%m-%dT%H:%M}")
    referee.get_by_text("Propose other dates too").click()
    referee.get_by_label("Other date 1").fill(f"{first + timedelta(1):%Y-%m-%dT%H:%M}")
    assert faults(referee, "#plan") == []
    referee.get_by_label("Where").press("Enter")

    date = sam.locator(".date").first
    expect(date.locator("time")).to_contain_text(re.compile(f"{first + timedelta(1):%A}.*11:00"))
    with Taps(sam).at_most(1):
        touch(date, "Yes")
        expect(referee.locator(".date").first).to_contain_text("Yes: Sam.")
    assert faults(sam) == []
    press(referee, "Choose this date")
    with sam.expect_download() as download:
        sam.get_by_role("link", name="Add to my calendar").tap()
    [event] = Calendar.from_ical(download.value.path().read_bytes()).walk("VEVENT")
    assert event.start == first


def test_a_second_character_has_its_own_pack(cast, hero, screens, sam):
    cast.other.do("lend_character", character=cast.friend, member=cast.player.member.id)
    cast.other.do("add_gear", character=cast.friend, name="Lockpicks")
    screens.visit(sam, cast.player, "/resume")

    sam.get_by_role("link", name="Switch to Wren").tap()
    expect(sam.locator("#vitals h1")).to_have_text("Wren")
    live(sam)
    go_to(sam, "Pack").reload()
    expect(sam.locator("#gear .gear-name")).to_have_text(["Lockpicks"])


def test_a_character_with_no_table_has_the_same_sheet_and_pack(cast, phone):
    member = empty_solo(cast.player.account, "kiwf")
    alone = Person(member.account, member.campaign)
    alone.do("roll_character")
    page = phone(alone, "/resume")

    assert height(page) <= TWO_SCREENS
    expect(go_to(page, "Pack").get_by_label("Gear to add")).to_be_visible()
    expect(go_to(page, "Story").get_by_role("button", name="Add a goal")).to_be_visible()
    assert faults(page) == []


def test_each_pane_suits_the_narrowest_phone_with_big_text(cast, hero, screens):
    cast.player.do("add_gear", character=hero, name="Wm" * 60, count=1_000_000, weight=1000)
    cast.referee.do("stock_general_store")
    cast.referee.do("set_shop", open=True)
    cast.referee.do("deal_gear", name="3 keys")
    page, found = screens.open(cast.player, "/resume", NARROWEST), {}

    settings = page.context.new_cdp_session(page)
    for size in (16, 24):
        settings.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{size}px"
        for name in PANES:
            found[size, name] = faults(go_to(page, name))

    assert not any(found.values()), report(found)
