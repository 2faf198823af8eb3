import signal

from playwright.sync_api import expect

from tests.browser.screens import faults, live, press


def test_a_recap_outlasts_a_restart_and_opens_the_next_session(cast, server, phone, desktop):
    cast.referee.do("start_session")
    cast.player.create("Brannoc")
    cast.player.do("note", text="We ring the bell")
    referee, sam = desktop(cast.referee, "/log"), phone(cast.player, "/resume")

    press(referee.locator(".note-entry"), "Star for the recap")
    expect(referee.locator(".note-entry .star")).to_have_attribute("aria-pressed", "true")
    press(referee, "End session")
    referee.get_by_role("link", name="Read the recap").click()
    live(referee)
    expect(referee.locator(".recap")).to_contain_text("As Sam puts it: “We ring the bell”")

    referee.get_by_text("Edit the recap").click()
    referee.get_by_role("textbox", name="Recap").fill("The bell answers **Brannoc**.")
    server.stop(signal.SIGKILL)
    press(referee, "Save and publish")
    expect(referee.locator("#unsaved")).to_be_visible()
    server.start()
    press(referee, "Try again")
    expect(referee.locator(".recap strong")).to_have_text("Brannoc")

    referee.get_by_role("link", name="Table", exact=True).click()
    press(referee, "Start session 2")
    expect(sam.locator("#previously")).to_contain_text("The bell answers Brannoc.")
    assert faults(sam) == []
    press(sam, "Play on")
    expect(sam.locator("#previously")).to_be_hidden()
