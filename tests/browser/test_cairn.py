from playwright.sync_api import expect

from tests.browser.screens import (
    double_tap,
    faults,
    live,
    overlay,
    press,
    press_rare,
    tile,
    type_faces,
)
from tests.cast import make_cast


def test_a_character_in_one_tap_and_a_blow_in_two(phone, desktop):
    cast = make_cast("cairn")
    page = phone(cast.player, "/characters/new")
    press(page, "Roll a character", exact=False)
    vitals = page.locator("#vitals")
    expect(vitals.get_by_role("group", name="Slots")).to_contain_text("Rations")
    live(page)
    press(vitals, "Swap")
    press(overlay(page), "STR and WIL")
    expect(vitals).not_to_contain_text("You may swap")
    assert faults(page) == []

    (wren,) = cast.player.viewer.plays
    cast.player.do("write_gear", character=wren, text="Sword\nHelmet")
    # So that none of her rolled numbers is the witch's, which her page must not hold.
    for field in ("STR", "DEX", "WIL", "HP"):
        cast.player.do("write", character=wren, field=field, value=9, most=9)
    cast.player.do("set_dice", real_dice=True)
    page.reload()
    live(page)
    referee = desktop(cast.referee)
    press_rare(referee, "Prepared fight")
    press(overlay(referee), "The witch’s garden", exact=False)
    press(vitals, "DEX save", exact=False)
    type_faces(page, "", 1)
    expect(vitals).to_contain_text("Your side’s turn")

    press(page.locator("#actions"), "Attack")
    goblin = overlay(page).get_by_role("button", name="Root goblin 2")
    expect(goblin).to_contain_text("62%")
    assert faults(page) == []
    overlay(page).get_by_label("Impaired").check()
    expect(goblin).to_contain_text("36%")
    goblin.click()
    type_faces(page, "", 4)
    type_faces(page, "", 20)
    expect(page.locator("#last")).to_contain_text("Root goblin 2 dies.")

    double_tap(referee.get_by_role("button", name="Morale"))
    expect(referee.get_by_role("button", name="Morale")).to_have_count(0)
    assert sum("rolls WIL save" in entry for entry in cast.referee.log()) == 1
    expect(tile(referee, "Wicker witch")).to_contain_text("6/6")
    assert "6/6" not in page.content()
    assert faults(referee) == []


def test_the_free_slots_are_one_line_of_the_pack(phone):
    player = make_cast("cairn").player
    player.do("write_gear", character=player.create("Wren"), text="Sword\nBandages")
    page = phone(player, "/pack")

    expect(page.locator(".gear-count")).to_have_text("3 uses")
    expect(page.locator("#arms")).to_contain_text("8 of 10")
    label, figure = (page.locator(f"#arms {one}").bounding_box() for one in ("h2", "b"))
    assert abs(label["y"] - figure["y"]) < figure["height"] / 2
    assert faults(page) == []


def test_after_a_groups_attack_each_victim_sees_their_own_blow(phone, server):
    cast = make_cast("cairn")
    # Long names and no armor, so that the entry is always taller than the dock.
    others = [cast.other.create(f"{name} of the Long Salt Road") for name in ("Oak", "Ivy")]
    wren = cast.player.create("Wren")
    for who in (wren, *others):
        cast.referee.do("write_gear", character=who, text="Rope")
        cast.referee.do("write", character=who, field="HP", value=40, most=40)
    foes = cast.referee.do("add_foes", monster="bandit", count=3)["foes"]
    cast.referee.do("set_shop", open=True)
    page = phone(cast.player, f"/characters/{wren}")

    server.do(cast.referee, "group_attack", characters=foes, targets=[wren, *others])

    expect(page.locator("#last")).to_contain_text("Ivy")
    lines = page.locator("#last summary .beat")
    expect(lines.filter(has_text="Wren").last).to_be_in_viewport(ratio=0.9)
    assert page.locator("#last").evaluate("(dock) => dock.scrollTop") < 0
    assert page.locator("#loot-open b").evaluate("(b) => b.scrollWidth <= b.clientWidth")
