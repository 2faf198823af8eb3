from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, expect_faces, live, overlay, press, press_for, tile


def test_the_tv_follows_a_crowded_fight_until_its_link_is_reset(cast, screens, desktop):
    heroes = [cast.player.create(f"Hero {n}", faces=[3, 3, 2, 3]) for n in range(6)]
    cast.referee.do("start_fight", characters=heroes, faces=[6, 5, 4] * 6)
    cast.referee.do("add_foes", monster="goblin", count=6)
    cast.referee.do("create_card", kind="handout", name="Letter", text="At dusk.", secret="Forged")
    referee = desktop(cast.referee, "/tv")
    tv = screens.open(None, referee.get_by_label("The table", exact=True).input_value(), DESKTOP)
    live(tv)
    referee.goto(cast.referee.root)

    live(referee)
    press_for(referee, "Hero 0", "Deal damage")
    press(overlay(referee), "6")
    press(referee.locator("#hand"), "Give")
    press(overlay(referee), "Show to the table")

    expect_faces(tile(tv, "Hero 0"), [5, 4])
    expect(tv.locator("#tv_card")).to_contain_text("At dusk.")
    expect(tv.locator("#entries")).to_contain_text("6 damage")
    expect(tile(tv, "Goblin 6")).to_be_in_viewport(ratio=1)
    assert "Forged" not in tv.content()

    referee.goto(f"{cast.referee.root}/tv")
    press(referee, "Reset the links")
    press(overlay(referee), "Make new links")
    expect(tv.locator("main")).to_contain_text("This TV link does not work")
