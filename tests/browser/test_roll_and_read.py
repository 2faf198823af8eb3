from playwright.sync_api import expect

from tests.browser.screens import live, overlay, press, press_for
from tests.cast import make_cast


def test_a_scene_of_roll_and_read(phone, desktop):
    cast = make_cast("roll-and-read")
    referee, player = desktop(cast.referee), phone(cast.player, "/resume")

    press(player, "Describe a character")
    overlay(player).get_by_label("Name").fill("Wren")
    press(player, "Make the character")
    expect(player.get_by_role("heading", name="Wren")).to_be_visible()
    live(player)

    press(player.locator("#actions"), "Roll")
    press(overlay(player), "Roll", exact=False)
    expect(overlay(player).locator(".refusal")).to_contain_text("Agree what you expect")
    overlay(player).get_by_label("What do you expect").fill("I clear the wall")
    overlay(player).get_by_label("With a great advantage").check()
    expect(overlay(player).get_by_role("button", name="Roll")).to_contain_text("84%")
    press(overlay(player), "Roll", exact=False)
    expect(player.locator("#last")).to_contain_text("Wren expects “I clear the wall”")
    expect(referee.locator("#entries")).to_contain_text("I clear the wall")

    for _ in range(3):
        press_for(referee, "Wren", "Wound")
    expect(player.locator("#vitals")).to_contain_text("Out for this scene")
    press(player, "They recover")
    expect(referee.locator(".tile")).to_contain_text("3 of 3")
