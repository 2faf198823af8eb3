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


def test_the_invite_on_a_new_referees_run_stays_in_its_column(cast, desktop):
    steps = desktop(cast.referee).locator("#first_steps")

    for part in (steps.locator(".qr"), steps.get_by_label("Or send the link")):
        expect(part).to_be_in_viewport(ratio=1)
