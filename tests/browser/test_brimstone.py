from playwright.sync_api import expect

from tests.browser.screens import faults, live, overlay, press, press_for
from tests.cast import make_cast


def make(page, name, calling):
    press(page, "Pick a calling")
    overlay(page).get_by_label("Name").fill(name)
    press(overlay(page), calling, exact=False)
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    live(page)


def test_a_fight_with_a_referee_and_two_players(phone, desktop):
    cast = make_cast("brimstone")
    referee = desktop(cast.referee)
    wren, tam = phone(cast.player, "/resume"), phone(cast.other, "/resume")
    make(wren, "Wren", "Sellsword")
    make(tam, "Tam", "Cinder mage")
    board, log = referee.locator("#board"), referee.locator("#entries")

    press(board, "Add foes")
    overlay(referee).get_by_label("From the bestiary").select_option("furnace-wyrm")
    press(overlay(referee), "Add")
    expect(log).to_contain_text("Furnace wyrm appears")
    # Real dice, so that the order is known. The rest may fall as they like.
    cast.referee.do("set_dice", real_dice=True)
    press(board, "Start a fight")
    press(overlay(referee), "Roll for everyone")
    for whose, face in (("the enemies’", 3), ("Wren’s", 5), ("Tam’s", 3)):
        pad = referee.locator("#pad")
        expect(pad).to_contain_text(f"{whose} initiative")
        pad.locator(f"input[type=radio][value='{face}']").check()
        press(pad, "Use these dice")
    expect(board).to_contain_text("Before: Wren, Tam")
    cast.referee.do("set_dice", real_dice=False)

    press(tam.locator("#vitals"), "Delay", exact=False)
    expect(board).to_contain_text("After: Tam")
    press(wren.locator("#actions"), "Attack")
    expect(overlay(wren).get_by_role("button", name="Aim to hit")).to_contain_text("48%")
    press(overlay(wren), "Aim to hit", exact=False)
    expect(log).to_contain_text("Wren attacks Furnace wyrm with Sword (tactical)")
    press(wren.locator("#vitals"), "End turn")
    expect(board).to_contain_text("The enemies act")

    press_for(referee, "Furnace wyrm", "Attack")
    press(overlay(referee), "Everyone")
    expect(wren.get_by_role("button", name="Brace")).to_contain_text("40%")
    expect(wren.get_by_role("button", name="Dodge")).to_contain_text("35%")
    assert faults(wren) == []
    press(wren.locator("#vitals"), "Brace", exact=False)
    expect(wren.locator("#last")).to_contain_text("who braces")
    press_for(referee, "Tam", "Dodge", exact=False)
    expect(tam.locator("#last")).to_contain_text("who dodges")

    press(tam.locator("#board"), "Heroic Reaction", exact=False)
    expect(board).to_contain_text("Heroic Reaction spent")
    press(tam.locator("#actions"), "Cast")
    overlay(tam).get_by_label("Smoke Wall").check()
    press(overlay(tam), "2 dice", exact=False)
    expect(log).to_contain_text("Dice 2, Total")
    expect(tam.locator("#features")).to_contain_text("As last cast")

    press(board, "Next", exact=False)
    expect(tam.locator("#vitals")).to_contain_text("movement only")
    press(tam.locator("#vitals"), "End turn")
    expect(board).to_contain_text("Round 2")
    assert faults(referee) == []
    press(board, "End the fight")
    expect(wren.locator("#board")).to_be_hidden()


def test_six_characters_and_a_fight_fit_their_screens(phone, desktop):
    cast = make_cast("brimstone")
    party = [cast.player.create(f"Hero {n}", calling="hearth-priest") for n in range(6)]
    foes = cast.referee.do("add_foes", foe="slag-rat")["foes"]
    cast.referee.do("start_fight", faces=[3, 1, 2, 3, 4, 5, 6])
    cast.referee.do("send_attack", foe=foes[0], characters=party[:2])

    last = desktop(cast.referee).locator("#foes .tile").last.bounding_box()
    assert last["y"] + last["height"] <= 800
    sheet = phone(cast.player, f"/characters/{party[0]}")
    vitals = sheet.locator("#vitals").bounding_box()
    assert vitals["y"] + vitals["height"] <= sheet.locator(".dock").bounding_box()["y"]
