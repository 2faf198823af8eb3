"""A whole evening, with nothing set up beforehand and the server restarted in mid-fight."""

import re

from playwright.sync_api import expect

from tests.browser.screens import (
    Taps,
    expect_faces,
    go_to,
    live,
    overlay,
    press,
    press_for,
    tile,
    tray,
    type_faces,
    use_real_dice,
)
from tests.factories import PASSWORD


def open_a_campaign(referee):
    referee.get_by_label("Name").fill("Morgan")
    referee.get_by_label("Password").fill(PASSWORD)
    press(referee, "Sign up")
    referee.get_by_label("Campaign name").fill("Salt & Ash")
    press(referee, "Open it as referee")
    referee.get_by_role("link", name="Invite players").click()
    expect(referee.locator(".qr")).to_contain_text("The code appears once phones may join")
    invite = referee.get_by_label("Or send the link").input_value()
    referee.get_by_role("link", name="Run", exact=True).click()
    live(referee)
    return invite


def take_a_seat(player, name):
    expect(player.locator("main input:visible")).to_have_count(1)
    player.get_by_label("Your name").fill(name)
    press(player, "Take a seat")


def write_card(referee, kind, name, text, secret):
    referee.get_by_role("link", name="Write a card").first.click()
    form = referee.locator("main")
    form.get_by_label(kind).check()
    form.get_by_label("Name", exact=True).fill(name)
    form.get_by_label("Text", exact=True).fill(text)
    form.locator("summary", has_text="Secrets").click()
    form.get_by_label("Secret side").fill(secret)
    press(form, "Save")
    expect(referee.locator("#hand")).to_contain_text(name)
    live(referee)


def test_an_evening(server, phone, desktop):
    referee = desktop(reduced_motion="no-preference")
    invite = open_a_campaign(referee)
    referee_taps = Taps(referee)
    press(referee, "Start session 1")

    sam = phone(path=invite, reduced_motion="no-preference")
    sam_taps = Taps(sam)
    with sam_taps.at_most(4):
        take_a_seat(sam, "Sam")
        press(sam, "Roll a character", exact=False)
        expect(tray(sam).first).to_be_visible()
    live(sam)
    rolled = sam.get_by_role("heading", level=1).inner_text()

    noor = phone(path=invite)
    take_a_seat(noor, "Noor")
    press(noor, "Type one in from paper")
    for label, value in {
        # Not a name that Sam could have rolled.
        "Name": "Maudrin",
        "Prowess": "6",
        "Brains": "2",
        "Body": "2",
        "Coordination": "1",
    }.items():
        overlay(noor).get_by_label(label, exact=True).fill(value)
    press(noor, "Make the character")
    expect(noor.get_by_role("heading", name="Maudrin")).to_be_visible()
    live(noor)
    noor_taps = Taps(noor)
    press(go_to(noor, "Pack"), "Add armor")
    overlay(noor).get_by_label("Name").fill("Mail")
    overlay(noor).get_by_label("Dice").fill("2")
    overlay(noor).get_by_label("Pips").fill("3")
    press(noor, "Add as typed")
    expect_faces(tile(referee, "Maudrin"), [3, 3], "Armor dice")
    go_to(noor, "Sheet")

    with sam_taps.at_most(1):
        press(sam.get_by_role("group", name="Traits"), "Brains", exact=False)
        expect(sam.locator("#last")).to_contain_text("Brains")
    expect(sam.locator("#spoken")).to_contain_text("Brains")

    # Damage outside a fight opens one, and Noor rolls her hit dice on the real table.
    use_real_dice(noor)
    press(noor.locator("#actions"), "Take damage")
    press(overlay(noor), "4")
    type_faces(noor, "hit dice", 6, 4, 2)
    expect(noor.locator("#last")).to_contain_text("an armor die stops 3, the 6 drops to 5")
    expect_faces(tile(referee, "Maudrin"), [5, 4, 2])
    press(sam, "Join the fight")
    expect(tray(tile(referee, rolled)).first).to_have_accessible_name(re.compile("showing"))

    with referee_taps.at_most(3):
        press_for(referee, "Maudrin", "Deal damage")
        press(overlay(referee), "9")
        expect_faces(noor, [4, 2])
    expect_faces(noor, [], "Armor dice")

    server.stop()
    expect(noor.locator("#offline")).to_contain_text("Offline")
    server.start()
    for page in (referee, sam, noor):
        live(page)
    expect_faces(noor, [4, 2])

    with noor_taps.at_most(2):
        press(noor.locator("#actions"), "Take damage")
        press(overlay(noor), "12")
        expect_faces(tile(referee, "Maudrin"), [2])
    with noor_taps.at_most(1):
        press(noor.locator("#last"), "Undo")
        expect_faces(tile(referee, "Maudrin"), [4, 2])
    tray(noor).last.click()
    press(overlay(noor), "Lose this die")
    expect_faces(tile(referee, "Maudrin"), [4])

    write_card(referee, "Item", "Lantern of Ash", "Burns without oil.", "It draws ghosts.")
    write_card(referee, "Ritual", "Still the Water", "Calms a lake.", "Something hears it.")
    for card, taker, page in (
        ("Lantern of Ash", "Maudrin", noor),
        ("Still the Water", rolled, sam),
    ):
        with referee_taps.at_most(2):
            press(referee.locator(".slim-card").filter(has_text=card), "Give")
            press(overlay(referee), taker)
            expect(page.locator("#cards")).to_contain_text(card)
        assert not re.search("ghosts\\.|Something hears", page.content())

    with referee_taps.at_most(1):
        press(referee, "End the fight")
        expect(noor.get_by_role("group", name="Hit dice")).to_contain_text("2 of 3")
    expect_faces(noor, [3, 3], "Armor dice")
    press(noor.get_by_role("group", name="Hit dice"), "Rest")
    expect(tile(referee, "Maudrin")).to_contain_text("3 of 3")

    press(go_to(sam, "Story"), "Write a note")
    overlay(sam).get_by_label("Note").fill("The ferryman lied.")
    press(sam, "Add to the log")
    expect(referee.locator("#entries")).to_contain_text("The ferryman lied.")
    press(referee, "End session")
    expect(referee.locator("#evening")).to_contain_text("Between sessions")

    noor.get_by_role("link", name="Story", exact=True).click()
    noor.get_by_role("link", name="Session 1").first.click()
    for line in ("Session 1 begins", "the 6 drops to 5", "Lantern of Ash", "ferryman", "1 ends"):
        expect(noor.locator("main")).to_contain_text(line)
    expect(noor.locator(".entry.undone")).to_contain_text("12 damage")
