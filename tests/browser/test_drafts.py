"""A phone closes a page without asking. What was typed or tapped on it is not lost."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.screens import live, overlay, press

EDITORS = ["/journal/new", "/tables/new", "/library/monsters/new", "/cards/new"]


def reopened(page):
    """Closing a page from outside runs no `beforeunload`, as on iOS."""
    context, url = page.context, page.url
    page.close()
    again = context.new_page()
    again.goto(url)
    live(again)
    return again


@pytest.mark.parametrize("path", EDITORS)
def test_an_editor_brings_its_draft_back_until_it_is_saved(cast, phone, path):
    page = phone(cast.referee, path)
    page.get_by_label("Name", exact=True).first.fill("Sexton")
    page.locator("main textarea:visible").first.fill("He lies")

    page = reopened(page)

    expect(page.get_by_label("Name", exact=True).first).to_have_value("Sexton")
    expect(page.locator("main textarea:visible").first).to_have_value("He lies")
    press(page.locator("main"), "Save", exact=False)
    page.wait_for_url(lambda url: not url.endswith(path))
    page.goto(cast.referee.root + path)
    live(page)
    expect(page.locator("main textarea:visible").first).to_have_value("")


def test_a_sheets_notes_come_back_and_can_be_discarded(cast, phone):
    cast.player.create("Wren")
    page = phone(cast.player, "/story")
    page.get_by_text("Edit Notes:").locator("..").click()
    page.get_by_role("textbox", name="Notes").fill("The sexton lies")

    page = reopened(page)

    expect(page.get_by_role("textbox", name="Notes")).to_have_value("The sexton lies")
    press(page, "Discard it")
    page = reopened(page)
    assert "sexton" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_tap_that_never_arrived_is_offered_again_on_the_next_page(cast, phone):
    cast.player.create("Wren")
    page = phone(cast.player, "/resume")
    page.route("**/do", lambda route: route.abort())
    press(page.locator("#actions"), "Take damage")
    press(overlay(page), "1")
    expect(page.locator("#unsaved")).to_be_visible()
    page.wait_for_function("() => JSON.stringify(localStorage).includes('failed')")

    page = reopened(page)

    expect(page.locator("#unsaved")).to_contain_text("Damage to Wren: 1")
    press(page, "Try again")
    expect(page.locator("#entries")).to_contain_text("1 damage")
    assert Entry.objects.filter(command="damage").count() == 1
