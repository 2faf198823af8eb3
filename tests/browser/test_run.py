"""The referee's screen with a full table, within the taps that each task may take."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    DESKTOP,
    PHONE,
    Taps,
    faults,
    ignored_taps,
    live,
    overlay,
    pick,
    press,
    press_for,
    press_rare,
    search_for,
    tile,
)

NAMES = ("Brannoc", "Wren", "Oswin", "Maudrin", "Tam", "Ysolde of the Nine Drowned Bells")
BOSS = "Grukk the Salt King"


@pytest.fixture
def party(cast):
    """Too hardy to fall in a round, so that no player is asked anything."""
    heroes = [cast.player.create(name, faces=[3, 3, 3, 3], level=9) for name in NAMES]
    for hero in heroes:
        cast.player.do("add_armor", character=hero, name="Mail", dice=2, pips=3)
    return heroes


@pytest.fixture
def fight(cast, party):
    cast.referee.do("add_foes", monster="goblin", count=8)
    cast.referee.do("improvise_foes", name=BOSS, hit_dice=8, note="Flees at 2 HD")
    cast.referee.do("start_fight")
    cast.referee.do("write_fight_notes", text="The floor is ice.\nRound 2: the roof falls.")
    cast.referee.do("pass_turn", to=party[0])


def newest(page):
    return page.locator("#entries > .entry:visible").first


def button(page, name):
    return page.get_by_role("button", name=name).first


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["laptop", "phone"])
def test_a_round_of_eight_goblins_and_a_boss_takes_four_taps(cast, fight, screens, size):
    page = screens.open(cast.referee, "", size)
    onward = page.locator("#turn > button").last
    places = {str(onward.bounding_box())}

    attacked, taps, stops = page.locator("#foes .tag", has_text="Attacked"), Taps(page), 0
    attack = page.locator(":is(.foe-group-buttons, #prompts) .primary:visible")

    for command, count in (("group_attack", 8), ("attack", 9)):
        onward.click()
        while (before := attacked.count()) < count:
            attack.and_(page.locator(f'[value^="command={command}&"]')).click()
            expect(attacked).not_to_have_count(before)
            # A fumble gives a player an opening, for which the group rightly stops.
            stops += attacked.count() < count
        places.add(str(onward.bounding_box()))

    assert taps.count - ignored_taps(page) - stops == 4
    assert len(places) == 1, "Next has moved"


def test_on_a_phone_next_stays_in_view_beside_the_last_of_the_party(cast, fight, phone):
    page = phone(cast.referee)
    onward = page.locator("#turn > button").last

    tile(page, NAMES[-1]).scroll_into_view_if_needed()

    expect(tile(page, "Goblin 1")).not_to_be_in_viewport()
    expect(onward).to_be_in_viewport(ratio=1)
    page.mouse.click(*(onward.bounding_box()[edge] + 20 for edge in "xy"))
    expect(page.locator("#foes .current")).to_be_attached()


def test_a_full_table_fits_a_laptop_with_its_notes_in_view(cast, fight, desktop):
    page = desktop(cast.referee)
    press(page.locator("#turn"), "Next", exact=False)
    expect(page.locator("#foes .current")).to_be_visible()

    for name in (*NAMES, *(f"Goblin {number}" for number in range(1, 9)), BOSS):
        expect(tile(page, name)).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("heading", name="Goblins ×8")).to_be_visible()
    expect(page.locator("#foes").get_by_text("Flees at 2 HD")).to_be_in_viewport(ratio=1)
    expect(page.locator("#fight-notes")).to_have_text("Notes: The floor is ice.")
    assert faults(page) == []


def test_all_attack_is_one_entry_that_unfolds_and_undoes_as_one(cast, fight, desktop):
    page = desktop(cast.referee)
    press(page, "Change targets")
    assert faults(page, ".overlay:popover-open") == []
    for number in range(1, 9):
        target = "Nobody" if number > 3 else "Tam"
        overlay(page).get_by_label(f"Goblin {number}").select_option(label=target)
    press(overlay(page), "All attack")

    attacks = newest(page).locator(".workings .beat", has_text="attacks Tam")
    expect(attacks.first).to_be_attached()
    expect(attacks.first).to_be_hidden()
    # Fewer than three, if a fumble has stopped them.
    expect(newest(page).locator("summary")).to_contain_text(f"of {attacks.count()} hit")
    expect(page.locator("#foes .tag", has_text="Attacked")).to_have_count(attacks.count())
    newest(page).locator("summary").click()
    expect(attacks.first).to_be_visible()
    expect(button(page, "The rest attack")).to_be_visible()

    press(newest(page), "Undo")
    expect(page.locator("#foes .tag", has_text="Attacked")).to_have_count(0)


def test_several_are_picked_for_one_blow_and_a_used_pick_joins_no_other(cast, fight, desktop):
    page = desktop(cast.referee)
    bar = page.locator("#selection")

    pick(page, "Goblin 2", "Goblin 5", "Wren")
    expect(bar).to_contain_text("3 picked")
    assert faults(page, "#selection") == []
    press(bar, "Add a condition")
    overlay(page).get_by_label("Name").fill("Webbed")
    overlay(page).locator(".primary").click()
    webbed = page.locator(".tile", has_text="Webbed").locator("h3")
    expect(webbed).to_have_text(["Goblin 2", "Goblin 5", "Wren"])
    expect(page.locator(".pick:checked")).to_have_count(0)

    for name in (BOSS, BOSS, "Tam"):
        press_for(page, name, "Deal damage")
        with page.expect_response("**/do"):
            press(overlay(page), "1")
        expect(overlay(page)).to_have_count(0)
        expect(page.locator(".tile:has(.pick:checked) h3")).to_have_text([name])


def test_the_wandering_table_is_rolled_and_fielded_in_two_taps(cast, party, desktop):
    cast.referee.do("save_table", name="Wandering monsters", lines="Three goblins, quarrelling")
    page = desktop(cast.referee)

    with Taps(page).at_most(2):
        page.locator("#quick_rolls").get_by_role("button", name="Wandering monsters").click()
        press(newest(page), "Add 3 Goblins")
        expect(page.get_by_role("heading", name="Goblins ×3")).to_be_visible()


def test_a_trap_is_sprung_in_two_taps_and_leaves_no_fight(cast, party, desktop):
    page = desktop(cast.referee)

    with Taps(page).at_most(2):
        press(page, "Spring a trap")
        press(overlay(page), "Wren")
        expect(newest(page)).to_contain_text("Wren")

    expect(button(page, "Start a fight")).to_be_visible()
    expect(page.locator("#foes .tile")).to_have_count(0)


def test_a_secret_contest_needs_no_sheet_for_the_other_side(cast, party, desktop):
    page = desktop(cast.referee)

    press_rare(page, "Call a contest")
    assert faults(page, ".overlay:popover-open") == []
    overlay(page).get_by_role("checkbox", name="Wren").check()
    overlay(page).get_by_label("And someone with no sheet").fill("The gate guard")
    overlay(page).get_by_label("In secret").check()
    press(overlay(page), "Brains")

    expect(newest(page)).to_contain_text("gate guard")
    assert not any("guard" in line for line in cast.player.log())


def test_a_rituals_need_is_waived_on_run(cast, party, desktop):
    design = {"needs": [{"kind": "gold", "amount": 500}]}
    mist = cast.referee.do("create_card", kind="ritual", name="Mist", design=design)["card"]
    cast.referee.do("give_card", card=mist, character=party[1])
    page = desktop(cast.referee)

    page.get_by_text("Rituals they know").click()
    press(page.locator("#rituals"), "Perform")
    overlay(page).get_by_label("Waive what is missing").check()
    press(overlay(page), "Wren performs it", exact=False)

    expect(newest(page)).to_contain_text("Mist")
    expect(overlay(page)).to_have_count(0)


def test_search_pins_a_page_starts_a_fight_and_the_page_folds_for_it(cast, party, desktop):
    cast.referee.do("write_page", name="Salt mine", text="Dripping.", readers="referee")
    page = desktop(cast.referee)
    text = page.locator("#pinned").get_by_text("Dripping.")

    hits = search_for(page, "salt mine")
    expect(hits.first).to_contain_text("Salt mine")
    assert faults(page, "#quick-search") == []
    press(hits.first, "Pin to Run")
    expect(text).to_be_visible()
    assert faults(page) == []

    press(search_for(page, "crypt door").first, "Start")
    expect(page.get_by_role("heading", name="Skeletons ×3")).to_be_visible()
    expect(text).to_be_hidden()
    press(page, "End the fight")
    expect(text).to_be_visible()


def test_a_page_written_from_the_stage_is_pinned_there(cast, party, desktop):
    cast.referee.do("start_session")
    page = desktop(cast.referee)

    page.get_by_role("link", name="Write a page").click()
    page.get_by_label("Name", exact=True).fill("Tonight")
    press(page, "Save the page")
    page.locator("#pinned").get_by_role("link", name="Edit").click()
    page.get_by_label("Text", exact=True).fill("Rain.")
    press(page, "Save the page")

    expect(page.locator("#pinned")).to_contain_text("Rain.")


def test_a_player_looks_up_dying_in_one_tap(cast, party, phone):
    page = phone(cast.player, f"/characters/{party[0]}")

    with Taps(page).at_most(1):
        found = search_for(page, "dying")
        expect(found.first).to_contain_text("Dying Term You have no hit dice")
        expect(found.nth(1)).to_contain_text("Dying Rules With no hit dice")


def test_run_weighs_no_more_than_a_sheet_may(cast, fight, screens):
    page = screens.open(None, "/healthz", DESKTOP)
    screens.visit(page, cast.referee, "")
    live(page)

    sizes = page.evaluate(
        """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
          .map((entry) => entry.transferSize)"""
    )

    # The stream is still open, and so not among them.
    assert len(sizes) + 1 <= 10
    assert 50_000 < sum(sizes) <= 150_000
