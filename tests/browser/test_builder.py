import json

import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    faults,
    live,
    overlay,
    press,
    press_for,
    type_faces,
    use_real_dice,
)
from tests.cast import make_cast


@pytest.fixture
def cast(transactional_db):
    return make_cast("fkr")


def add(page, one):
    """Add a row, and return it once it has the focus."""
    press(page, f"Add {one}")
    title = page.locator("summary:focus")
    expect(title).to_contain_text(one.capitalize())
    return page.locator(f'[id="{title.evaluate("s => s.closest(`.ask-row`).id")}"]')


def save(page):
    with page.expect_navigation():
        press(page, "Save the game")
    expect(page.locator("#preview")).to_contain_text("Saved")
    live(page)


def test_a_game_is_built_played_and_changed(cast, phone, desktop):
    referee = desktop(cast.referee, "/builder")
    referee.get_by_label("The game’s name").fill("Salt & <Ash>")
    grit = add(referee, "field")
    grit.get_by_label("Field name").fill("Grit")
    grit.get_by_label("Starts at").fill("2")
    climb = add(referee, "roll")
    climb.get_by_label("Roll name").fill("Climb")
    climb.get_by_label("Dice", exact=True).fill("2d6 + @grip")
    expect(climb.locator(".refusal")).to_contain_text("“@grip” at character 7 is not a sheet value")
    climb.get_by_label("Dice", exact=True).fill("2d6 + @grit")
    expect(referee.locator(".roll-odds").last).to_contain_text("5/6")
    save(referee)

    player = phone(cast.player, "/resume")
    press(player, "Describe a character")
    overlay(player).get_by_label("Name").fill("Wren")
    overlay(player).get_by_label("Grit").fill("3")
    press(player, "Make the character")
    expect(player.get_by_role("heading", name="Wren")).to_be_visible()
    live(player)
    use_real_dice(player)
    expect(player.get_by_role("button", name="Climb")).to_contain_text("92%")
    press(player, "Climb", exact=False)
    type_faces(player, "2d6", 1, 3)
    expect(player.locator("#last")).to_contain_text("Success")
    assert faults(player) == []

    referee.locator("summary", has_text="@grit").first.click()
    referee.get_by_label("Field name").last.fill("Nerve")
    save(referee)
    expect(player.get_by_role("button", name="Nerve 3")).to_be_visible()
    expect(player.get_by_role("button", name="Climb")).to_contain_text("92%")

    referee.goto(cast.referee.root)
    live(referee)
    expect(referee.locator("#entries")).to_contain_text("Wren rolls Climb")
    press_for(referee, "Wren", "Harm")
    press(overlay(referee), "Lamed")
    expect(player.locator("#vitals .row", has_text="Lamed")).to_be_visible()


def test_typing_outlasts_a_bad_file_and_a_lost_server(cast, phone):
    page = phone(cast.referee, "/builder")
    world = page.get_by_label("The world")
    page.route("**/builder", lambda route: route.abort())
    world.fill("A drowned county.")
    expect(page.locator("#editor-answer")).to_contain_text("What you typed is still here")
    page.unroute("**/builder")

    def choose(text):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
        page.get_by_label("Import a design").set_input_files(file)

    page.get_by_text("Ready-made games and files").click()
    choose(" " * 400_000)
    expect(page.locator("#builder-file-notes")).to_contain_text("too large")
    expect(world).to_have_value("A drowned county.")
    assert faults(page) == []

    exported = json.loads(cast.referee.get("/builder/export").text)
    exported["design"]["world"] = "From a file."
    choose(json.dumps(exported))
    expect(world).to_have_value("From a file.")
    save(page)
    assert cast.player.viewer.table.options.design.world == "From a file."
