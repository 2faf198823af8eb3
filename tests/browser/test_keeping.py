import pytest
from playwright.sync_api import expect

from tests.browser.screens import faults, live, overlay, press
from tests.campaigns.archives.everything import ODD_NAME, archive_of, everything, files_in
from tests.factories import PASSWORD


@pytest.fixture
def cast(transactional_db):
    return everything()


def test_a_referee_restores_a_card_and_moves_the_campaign(cast, desktop, tmp_path):
    cast.referee.do("discard_card", card=cast.sword)
    page = desktop(cast.referee, "/keeping")
    press(page, "Restore Ash")
    expect(page.locator("#deleted")).to_have_count(0)

    with page.expect_download() as started:
        press(page, "Download the whole campaign")
    assert started.value.suggested_filename.startswith("Salt & Ash ／ ＃2？")
    archive = started.value.path().read_bytes()
    assert files_in(archive) == files_in(archive_of(cast.referee))
    live(page)

    page.get_by_role("link", name="Open the chronicle").click()
    expect(page.get_by_role("heading", name="The toll")).to_be_visible()

    page.goto("/import")
    for data in (archive[:999], archive):
        file = {"name": "campaign.zip", "mimeType": "application/zip", "buffer": data}
        page.get_by_label("The zip file").set_input_files(file)
        press(page, "Import")
        if data is not archive:
            expect(page.get_by_role("alert")).to_contain_text("cut short. Nothing was imported.")
            assert faults(page) == []
    expect(page.locator("#players")).to_contain_text("Plays Wren")
    assert cast.campaign.id not in page.url


def test_a_founder_deletes_the_campaign_restores_it_and_leaves(cast, phone):
    page, players = phone(cast.referee, "/keeping"), phone(cast.player)
    press(page, "Delete…")
    press(overlay(page), "Delete it")
    expect(players.get_by_role("heading", name="This campaign is deleted")).to_be_visible()
    assert faults(page) == []
    press(page, f"Restore {ODD_NAME}")
    live(page)

    page.goto("/account")
    page.get_by_role("link", name="Delete my account…").click()
    expect(page.get_by_role("main")).to_contain_text("Goes to Sam.")
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete my account for good")
    expect(page.get_by_role("status")).to_have_text("Your account is deleted.")
    assert cast.player.member.founder
