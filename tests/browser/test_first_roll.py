from playwright.sync_api import expect

from tests.browser.screens import Taps, live, press
from tests.factories import PASSWORD


def test_a_new_referee_rolls_within_three_fields_and_four_taps(desktop):
    page = desktop()

    with Taps(page).at_most(4):
        page.get_by_label("Name").fill("Morgan")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign up")
        expect(page.get_by_label("Campaign name")).to_be_focused()
        page.keyboard.type("Salt & Ash")
        press(page, "Open it as referee")
        live(page)
        press(page, "Roll a character", exact=False)
        page.wait_for_url("**/characters/*")
        live(page)
        page.locator("button.trait").first.click()
        expect(page.locator("#last .check-entry")).to_be_in_viewport()
