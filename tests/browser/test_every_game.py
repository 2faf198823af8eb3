from playwright.sync_api import expect

from rules.games import all_games
from tests.browser.screens import faults, report
from tests.cast import make_cast


def test_every_sheet_suits_a_phone(screens, phone):
    """One browser and one report for all the games, since starting axe-core is the slow part."""
    page, found = phone(), {}
    for key in all_games():
        cast = make_cast(key)
        screens.visit(page, cast.player, f"/characters/{cast.player.create('Wren')}")
        expect(page.get_by_role("heading", name="Wren", level=1)).to_be_in_viewport()
        expect(page.locator("#actions > button").first).to_be_in_viewport()
        found[key] = faults(page)

    assert not any(found.values()), report(found)
