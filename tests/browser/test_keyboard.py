"""Play with no pointer at all."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import expect_faces, live, overlay, tile

SHOWS_FOCUS = "(one) => getComputedStyle(one).outlineStyle !== 'none'"


@pytest.fixture
def fight(cast):
    brannoc = cast.player.create("Brannoc", faces=[3, 3, 2, 3])
    wren = cast.other.create("Wren", faces=[3, 3, 2, 3])
    cast.referee.do("start_fight", characters=[brannoc, wren], faces=[6, 5, 4] * 2)
    cast.referee.do("improvise_foes", name="Ogre", hit_dice=9)
    cast.referee.do("pass_turn", to=brannoc)


def tab_to(within, name):
    """Reach the button with Tab, see that it shows the focus, and press it."""
    target, keyboard = within.get_by_role("button", name=name).first, within.page.keyboard
    for _ in range(120):
        if target.evaluate("(one) => one === document.activeElement"):
            assert target.evaluate(SHOWS_FOCUS), name
            return keyboard.press("Enter")
        keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reached {name}")


def test_a_player_takes_a_turn_with_tab_and_enter(cast, fight, desktop):
    page = desktop(cast.player, "/resume")
    actions, last = page.locator("#actions"), page.locator("#last")

    tab_to(page.get_by_role("group", name="Traits"), "Brains")
    expect(last).to_contain_text("Brains")
    tab_to(actions, "Attack")
    tab_to(overlay(page), "Ogre")
    expect(last).to_contain_text("attacks Ogre")
    expect(actions.get_by_role("button", name="Attack").first).to_be_focused()
    tab_to(actions, "Take damage")
    tab_to(overlay(page), "7")
    expect(last).to_contain_text("7 damage")
    tab_to(last, "Undo")
    expect_faces(page.locator("#vitals"), [6, 5, 4])
    tab_to(page.locator("#vitals .prompt"), "End turn")
    tab_to(overlay(page), "Wren")
    expect(page.locator("#board")).to_contain_text("Wren’s turn")


def test_the_referee_runs_a_fight_by_shortcuts(cast, fight, desktop):
    page = desktop(cast.referee)
    keys, newest = page.keyboard, page.locator("#entries .entry").first

    keys.type("2d11\n")
    expect(newest).to_contain_text("Wren takes 11 damage")
    expect_faces(tile(page, "Wren"), [5, 4])
    # The push can come before the answer that closes the form, and keys do nothing until then.
    expect(overlay(page)).to_have_count(0)
    keys.press("u")
    expect_faces(tile(page, "Wren"), [6, 5, 4])
    expect(newest).to_contain_text("Restore")
    keys.type("u.")
    expect(page.locator("#board")).to_contain_text("Ogre’s turn")
    expect_faces(tile(page, "Wren"), [6, 5, 4])

    keys.type("nundo 2 Ends")
    tab_to(overlay(page), "Add to the log")
    expect(newest).to_contain_text("undo 2 Ends")
    expect(overlay(page)).to_have_count(0)

    keys.press("?")
    expect(overlay(page)).to_contain_text("End the fight")
    page.get_by_label("Use shortcuts").press("Space")
    page.reload()
    live(page)
    keys.press("r")
    expect(page.locator(".overlay:popover-open")).to_have_count(0)
    tab_to(page.locator(".bar"), "Account")
    tab_to(overlay(page), "Keyboard shortcuts")
    page.get_by_label("Use shortcuts").press("Space")
    for _ in ("the list", "the menu"):
        keys.press("Escape")
    keys.press("Shift+E")
    expect(newest).to_contain_text("fight is over")


def test_a_shortcut_works_at_once_after_an_overlay_closes_on_a_field(cast, fight, desktop):
    page = desktop(cast.referee)
    tab_to(page.locator(".bar"), "Account")
    tab_to(overlay(page), "Keyboard shortcuts")
    page.get_by_label("Use shortcuts").focus()

    # In one task, so that no frame comes between to take the focus off the hidden field.
    page.evaluate("""() => {
      const field = document.activeElement;
      for (const open of document.querySelectorAll(":popover-open")) open.hidePopover();
      const endFight = { key: "E", shiftKey: true, bubbles: true };
      field.dispatchEvent(new KeyboardEvent("keydown", endFight));
    }""")

    expect(page.locator("#entries .entry").first).to_contain_text("fight is over")
