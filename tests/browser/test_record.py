import signal
from datetime import UTC, datetime

from playwright.sync_api import expect

from campaigns.models import GameSession
from tests.browser.screens import faults, live, press
from tests.campaigns.archives.everything import text_in


def test_a_recap_outlasts_a_restart_and_opens_the_next_session(cast, server, phone, desktop):
    cast.referee.do("start_session")
    cast.player.create("Brannoc")
    cast.player.do("note", text="We ring the bell")
    referee, sam = desktop(cast.referee, "/log"), phone(cast.player, "/resume")

    press(referee.locator(".note-entry"), "Star for the recap")
    expect(referee.locator(".note-entry .star")).to_have_attribute("aria-pressed", "true")
    referee.get_by_role("link", name="Run", exact=True).click()
    live(referee)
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

    referee.get_by_role("link", name="Run", exact=True).click()
    press(referee, "Start session 2")
    expect(sam.locator("#previously")).to_contain_text("The bell answers Brannoc.")
    assert faults(sam) == []
    press(sam, "Play on")
    expect(sam.locator("#previously")).to_be_hidden()


def test_a_session_has_its_local_date_on_its_page_in_the_chronicle_and_in_markdown(cast, desktop):
    cast.referee.do("start_session")
    GameSession.objects.update(started_at=datetime(2026, 3, 7, 3, tzinfo=UTC))
    sam = desktop(cast.player, "/sessions/1", timezone_id="America/Los_Angeles", locale="en-US")
    expect(sam.locator("#session")).to_contain_text("Friday, March 6, 2026")

    sam.goto(sam.url.replace("sessions/1", "chronicle"))
    expect(sam.locator(".chapter-head")).to_contain_text("Friday, March 6, 2026")

    sam.goto(sam.url.replace("chronicle", "keeping"))
    with sam.expect_download() as download:
        sam.locator("button[value=markdown]").click()
    assert 'date: "2026-03-06"' in text_in(download.value.path().read_bytes())
