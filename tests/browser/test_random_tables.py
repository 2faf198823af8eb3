from playwright.sync_api import expect

from tests.browser.screens import faults, live, press


def test_a_referee_writes_a_table_and_rolls_its_gold_to_a_player(cast, desktop, phone):
    wren = cast.player.create("Wren")
    referee, player = desktop(cast.referee, "/tables/new"), phone(cast.player, "/log")
    referee.get_by_label("Name").fill("Pockets")
    referee.get_by_label("Results, one to a line").fill("1-3 [gold: 12]\n4 [table: Pockets]")
    expect(referee.get_by_role("row", name="12 gold")).to_contain_text("75%")
    press(referee, "Save")
    expect(referee.locator(".refusal")).to_contain_text("Pockets rolls itself")
    assert faults(referee) == []

    referee.get_by_label("Results, one to a line").fill("A purse of [gold: 12]")
    press(referee, "Save")
    expect(referee.get_by_role("heading", name="Pockets")).to_be_visible()
    live(referee)
    referee.get_by_label("Gold and cards go to").select_option(label="Wren")
    press(referee, "Roll")
    expect(player.locator("#entries")).to_contain_text("Pockets: A purse of 12 gold")
    assert cast.player.sheet(wren)["gold"] == 12


def test_a_secret_roll_on_a_narrow_phone(cast, phone):
    cast.referee.do("save_table", name="Omens", lines="A crow")
    page = phone(cast.referee, "/tables")
    page.set_viewport_size({"width": 320, "height": 640})
    press(page, "In secret, roll on Omens")
    expect(page.locator("#entries .veiled").first).to_contain_text("Omens: A crow")
    assert not any("crow" in line for line in cast.player.log())


def test_the_list_follows_an_undo_and_a_roll_hangs_out_the_loot(cast, desktop):
    cast.referee.do("save_table", name="Pockets", lines="[gold: 12]")
    cast.referee.do("save_table", name="Omens", lines="A crow")
    page = desktop(cast.referee, "/tables")
    expect(page.locator(".table-list")).to_contain_text("Omens")

    press(page.locator("#entries"), "Undo", exact=False)
    expect(page.locator(".table-list")).not_to_contain_text("Omens")

    press(page, "Roll on Pockets")
    expect(page.locator("#loot-open")).to_contain_text("12 gold")
