import pytest
from playwright.sync_api import expect

from tests.browser.screens import faults, live, press
from tests.campaigns.discord.mock import CODE, mock_discord, serving


@pytest.fixture
def discord(settings):
    with mock_discord(settings) as mock:
        yield mock


@pytest.fixture
def server(transactional_db, discord, tmp_path):
    with serving(tmp_path, discord) as own:
        yield own


def test_a_referee_connects_a_channel_and_sees_how_it_goes(discord, cast, phone):
    page = phone(cast.referee, "/discord")
    page.get_by_label("Webhook address").fill(discord.address)
    press(page, "Save")
    expect(page.locator("#mirror")).to_contain_text("nothing yet")
    assert CODE not in page.content()

    with discord.busy:
        press(page, "Send a test")
        expect(page.locator("#mirror")).to_contain_text("1 entry")
    expect(page.locator("#mirror")).to_contain_text("just now")
    assert "The Salt Road" in discord.messages[0]

    live(page)
    discord.answers = [(404, {}, {})]
    press(page, "Send a test")
    expect(page.locator("#mirror")).to_contain_text("Discord has no such webhook")
    page.set_viewport_size({"width": 320, "height": 640})
    assert faults(page) == []
