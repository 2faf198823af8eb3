from django.urls import reverse
from playwright.sync_api import expect

from campaigns.journal.selectors.pages import all_pages, page_facts
from tests.browser.screens import faults, live, overlay, press
from tests.campaigns.journal.writing import write


def text_of(page):
    return page.get_by_label("Text", exact=True)


def test_writing_a_page_with_suggested_links_which_others_see_arrive(cast, phone, desktop):
    write(cast.referee, "Élodie", kind="person")
    write(cast.referee, "Elder Lich", readers="referee")
    cast.player.create("Wren")
    watching, page = desktop(cast.other, "/journal"), phone(cast.player, "/journal/new")

    page.get_by_label("Name").fill("The mill")
    text_of(page).press_sequentially("Home of [[el")
    expect(page.get_by_role("option")).to_have_text(["Élodie person"])
    assert faults(page) == []
    page.keyboard.press("Enter")
    text_of(page).press_sequentially(" and [[w")
    page.get_by_role("option", name="Wren").click()
    expect(text_of(page)).to_have_value("Home of [[Élodie]] and [[Wren]]")
    press(page, "Save the page")

    page.get_by_role("link", name="Élodie").click()
    expect(page.locator("#backlinks")).to_contain_text("The mill")
    expect(watching.locator("#journal")).to_contain_text("Home of Élodie and Wren")
    page.goto(f"{cast.player.root}/journal/new")
    live(page)
    expect(text_of(page)).to_have_value("")


def test_a_draft_survives_a_closed_tab_and_a_restart_and_stays_secret(cast, desktop, server):
    first = desktop(cast.referee, "/journal/new")
    first.get_by_label("Name").fill("The Lich")
    first.get_by_label("Referees only").check()
    text_of(first).fill("He waits.")
    address = first.url
    first.close()

    page = first.context.new_page()
    page.goto(address)
    expect(text_of(page)).to_have_value("He waits.")
    server.stop()
    press(page, "Save the page")
    expect(page.get_by_text("Not saved.")).to_be_visible()
    server.start()
    press(page, "Try again")

    expect(page.get_by_role("heading", name="The Lich")).to_be_visible()
    assert [(p.text, p.readers) for p in all_pages(cast.referee.viewer)] == [
        ("He waits.", "referee")
    ]


def test_an_old_draft_meets_a_newer_text_and_can_be_discarded(cast, phone):
    mill = write(cast.referee, "Mill", "First")
    page = phone(cast.player, f"/journal/{mill}/edit")
    page.on("dialog", lambda dialog: dialog.accept())
    text_of(page).fill("A slip")
    page.reload()
    press(page, "Discard it")
    expect(text_of(page)).to_have_value("First")

    text_of(page).fill("Sam’s words")
    cast.other.do("edit_page", page=mill, text="Noor’s words")
    page.reload()
    press(page, "Save the page")
    expect(page.locator(".refusal")).to_contain_text("Noor’s words")
    expect(text_of(page)).to_have_value("Sam’s words")
    press(page, "Save the page")
    expect(page.locator(".written")).to_have_text("Sam’s words")

    page.get_by_role("link", name="Earlier versions").click()
    page.get_by_role("link", name="Version 2").click()
    press(page, "Restore this version")
    expect(page.get_by_role("link", name="Edit")).to_be_visible()
    assert page_facts(cast.other.viewer, mill).text == "Noor’s words"


def test_a_recap_in_a_live_panel_keeps_its_draft_and_signing_out_wipes_drafts(cast, desktop):
    cast.referee.do("start_session")
    page = desktop(cast.referee, "/sessions/1")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Write a recap").click()
    page.locator("textarea[data-draft]").fill("Half a thought")
    page.reload()
    live(page)

    expect(page.locator("textarea[data-draft]")).to_have_value("Half a thought")
    expect(page.get_by_text("Your unsaved draft is back")).to_be_visible()
    press(page, "Save")
    expect(page.locator(".written")).to_have_text("Half a thought")
    expect(page.get_by_text("Your unsaved draft is back")).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0

    page.goto(f"{cast.referee.root}/journal/new")
    live(page)
    page.get_by_label("For the referee only").fill("The sexton did it")
    assert page.evaluate("localStorage.length") == 1
    page.goto(reverse("account"))
    press(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    assert page.evaluate("localStorage.length") == 0


def test_a_finished_quest_brings_a_level(cast, desktop):
    cast.player.create("Wren")
    quest = write(cast.player, "The bell", kind="quest")
    page = desktop(cast.referee, f"/journal/{quest}")

    press(page, "Mark it done")
    press(page, "Finish a quest")
    press(overlay(page), "Roll the months")

    expect(page.locator("#lately")).to_contain_text("Wren reaches level 2")
    expect(page.get_by_role("button", name="Finish a quest")).to_have_count(0)


def test_search_answers_as_one_types_and_a_wide_table_fits_a_phone(cast, phone):
    text = f"# Notes\n[[Élodie]] [[Nobody]]\n\n| A | B |\n|-|-|\n| {'x' * 80} | y |"
    write(cast.referee, "Élodie", kind="person")
    quest = write(cast.referee, "The bell", text, kind="quest", secret="Cracked.")
    page = phone(cast.referee, "/search")
    page.locator("main").get_by_label("Words to find").press_sequentially("elo")
    expect(page.locator("#found li").first.locator("mark")).to_have_text("Élodie")

    page.goto(f"{cast.referee.root}/journal/{quest}")
    assert faults(page) == []
