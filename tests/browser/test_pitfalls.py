"""Ways in which a live sheet could lose a tap or a text."""

import signal

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.screens import expect_faces, go_to, live, overlay, press


@pytest.fixture
def hero(cast):
    made = cast.player.create("Brannoc", faces=[3, 3, 2, 3])
    cast.referee.do("start_fight", characters=[made], faces=[6, 5, 4])
    return made


@pytest.fixture
def sheet(cast, hero, phone):
    return phone(cast.player, f"/characters/{hero}")


def edit(page, label):
    go_to(page, "Story").get_by_text(f"Edit {label}:").locator("..").click()
    return page.get_by_role("textbox", name=label)


def test_half_a_note_survives_a_push_and_saving_it_restores_no_old_dice(cast, hero, sheet, server):
    notes = edit(sheet, "Notes")
    notes.press_sequentially("The sexton lies")
    for _ in range(5):
        notes.press("ArrowLeft")

    server.do(cast.referee, "damage", character=hero, amount=6)
    server.do(cast.referee, "add_goal", character=hero, text="Find the bell")
    expect(sheet.locator("#goals")).to_contain_text("Find the bell")
    sheet.keyboard.type(" never")

    expect(notes).to_have_value("The sexton never lies")
    press(sheet.locator(".in-place[open]"), "Save")
    expect(sheet.locator(".in-place .shown").last).to_have_text("The sexton never lies")
    assert cast.player.sheet(hero)["hit_faces"] == [5, 4]


def test_two_people_editing_one_text_lose_neither(cast, hero, sheet, server):
    notes = edit(sheet, "Notes")
    notes.fill("My rope")
    server.do(cast.referee, "write_notes", character=hero, text="Their torch")
    expect(sheet.locator("#entries")).to_contain_text("notes change")

    press(sheet.locator(".in-place[open]"), "Save")
    expect(sheet.locator(".in-place .refusal")).to_contain_text("Their torch")
    expect(notes).to_have_value("My rope")

    notes.fill("My rope, their torch")
    press(sheet.locator(".in-place[open]"), "Save")
    expect(sheet.locator(".in-place .shown").first).to_have_text("My rope, their torch")
    edit(sheet, "Notes").fill("Nothing")
    press(sheet.locator(".in-place[open]"), "Save")
    expect(sheet.locator(".in-place .shown").first).to_have_text("Nothing")


def test_five_deliberate_taps_all_count(sheet):
    for _ in range(5):
        sheet.locator("button.trait").first.click()

    expect(sheet.locator("#entries .check-entry")).to_have_count(5)


def test_a_note_typed_while_the_server_dies_is_kept_and_saved_once(server, sheet):
    press(go_to(sheet, "Story"), "Write a note")
    overlay(sheet).get_by_label("Note").fill("We swore an oath")
    server.stop(signal.SIGKILL)

    press(sheet, "Add to the log")
    expect(sheet.locator("#unsaved")).to_be_visible()
    expect(overlay(sheet).get_by_label("Note")).to_have_value("We swore an oath")

    server.start()
    full = '<div class="refusal">The disk is full.</div>'
    sheet.route("**/do", lambda route: route.fulfill(status=503, body=full), times=1)
    press(sheet, "Try again")
    expect(sheet.locator("#unsaved")).to_contain_text("Not saved. The disk is full.")
    press(sheet, "Try again")
    expect(sheet.locator("#entries .note-entry")).to_have_count(1)
    expect(sheet.locator("#unsaved")).to_be_hidden()


def test_a_tap_whose_answer_was_lost_is_safe_to_try_again(cast, hero, sheet):
    sheet.route("**/do", lambda route: (route.fetch(), route.abort()), times=1)

    press(sheet.locator("#actions"), "Take damage")
    press(overlay(sheet), "6")
    with sheet.expect_response("**/do"):
        press(sheet, "Try again")

    expect_faces(sheet, [5, 4])
    assert Entry.objects.filter(command="damage").count() == 1


def test_an_offline_phone_says_so_and_catches_up_without_a_reload(cast, hero, sheet):
    sheet.evaluate("window.sameVisit = true")
    sheet.context.set_offline(True)
    expect(sheet.locator("#offline")).to_contain_text("Offline")
    cast.referee.do("damage", character=hero, amount=6)
    card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
    cast.referee.do("give_card", card=card, character=hero)

    sheet.context.set_offline(False)

    expect_faces(sheet, [5, 4])
    expect(sheet.locator("#cards")).to_contain_text("Lantern")
    expect(sheet.locator("#entries")).to_contain_text("6 damage")
    expect(sheet.locator("#offline")).to_be_empty()
    assert sheet.evaluate("window.sameVisit")


def test_scrolling_back_while_rolls_arrive_shows_each_entry_once(cast, desktop):
    for number in range(70):
        cast.player.do("note", text=f"Note {number}")
    page = desktop(cast.player, "/log")

    for shown in (61, 74):
        press(page, "Dice")
        press(overlay(page), "d20")
        page.get_by_role("link", name="Earlier entries").click()
        expect(page.locator("#entries .entry")).to_have_count(shown)

    ids = page.locator("#entries .entry").evaluate_all("(all) => all.map((one) => one.id)")
    assert ids == [f"entry-{entry.id}" for entry in Entry.objects.order_by("-number")]


def test_a_refusal_stands_by_its_field_and_keeps_what_was_typed(sheet):
    press(go_to(sheet, "Pack"), "Gold", exact=False)
    overlay(sheet).get_by_label("How much").fill("40")

    press(overlay(sheet), "Spend")

    expect(overlay(sheet).locator(".refusal")).to_have_text("Brannoc has only 0 gold.")
    expect(overlay(sheet).get_by_label("How much")).to_have_value("40")
    expect(overlay(sheet).get_by_label("How much")).to_be_focused()


def test_a_removed_players_page_leaves_the_table(cast, sheet, desktop):
    referee = desktop(cast.referee, "/people")

    press(referee, "Manage Sam")
    press(overlay(referee), "Remove", exact=False)
    press(referee, "Remove Sam")

    expect(sheet.get_by_role("heading", name="You are no longer at this table")).to_be_visible()


def test_the_sheet_works_without_javascript(cast, hero, phone):
    page = phone(
        cast.player, f"/characters/{hero}", java_script_enabled=False, reduced_motion="reduce"
    )

    for faces in ([5, 4], [4]):
        press(page.locator("#actions"), "Take damage")
        press(overlay(page), "6")
        expect_faces(page, faces)
    expect(page.locator("#last")).to_contain_text("the 5 is lost")
    edit(page, "Notes").fill("Rope")
    press(page.locator(".in-place[open]"), "Save")
    expect(page.locator(".in-place .shown").first).to_have_text("Rope")
    go_to(page, "Pack").get_by_label("Gear to add").fill("3 torches")
    press(page.locator("#gear"), "Add")
    press(page.locator("#gear"), "Use")
    expect(page.locator(".gear-count")).to_have_text("×2")


def test_a_live_page_equals_a_reload(cast, hero, sheet, server):
    server.do(cast.referee, "damage", character=hero, amount=6)
    server.do(cast.referee, "add_armor", character=hero, name="Mail", dice=2, pips=3)
    server.do(cast.referee, "end_fight")
    expect(sheet.locator("#last")).to_contain_text("fight is over")
    pushed = sheet.locator("main").inner_text()

    sheet.reload()
    live(sheet)

    assert sheet.locator("main").inner_text() == pushed
