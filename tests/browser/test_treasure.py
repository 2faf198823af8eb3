import pytest
from playwright.sync_api import expect

from tests.browser.screens import Taps, faults, go_to, live, overlay, press
from tests.campaigns.treasure.party import Party


@pytest.fixture
def party(cast):
    return Party(cast)


def test_loot_is_dropped_claimed_and_split_without_moving_a_sheet_or_a_fight(party, phone, desktop):
    party.card("Lamp")
    party.sam.do("rename_character", character=party.brannoc, name="Brannoc of the Nine Hills")
    referee = desktop(party.referee)
    sam = phone(party.sam, "/resume", reduced_motion="reduce")
    watched = (sam.get_by_role("group", name="Traits"), referee.locator("#party"))
    before = [part.bounding_box()["y"] for part in watched]
    taps = Taps(sam)

    press(referee.locator("#hand"), "Give")
    press(overlay(referee), "Drop in the loot")
    stocker = desktop(party.referee, "/treasure")
    press(stocker.locator("#treasure"), "Add gold")
    overlay(stocker).get_by_label("How much gold").fill("11")
    press(overlay(stocker), "Add it")
    for page in (sam, referee):
        expect(page.locator(".pennant")).to_contain_text("1 card, 11 gold")
        expect(page.locator(".pennant")).to_be_in_viewport(ratio=1)
    assert all(part.bounding_box()["y"] <= y for part, y in zip(watched, before, strict=True))

    with taps.at_most(2):
        press(sam, "Loot", exact=False)
        assert faults(sam) == []
        press(overlay(sam), "Claim")
    expect(sam.locator("#cards")).to_contain_text("Lamp")
    sam.keyboard.press("Escape")
    press(sam, "Loot", exact=False)
    press(overlay(sam), "Split evenly")
    press(overlay(sam), "Split it")
    expect(sam.locator("#last")).to_contain_text("each get 5. The odd 1 goes to the party stash.")
    expect(sam.locator(".pennant")).to_have_count(0)
    press(stocker.locator("#stash"), "Take gold")
    overlay(stocker).get_by_label("Wren").check()
    press(overlay(stocker), "Take it")
    expect(stocker.locator("#stash")).to_be_hidden()
    assert party.gold() == [5, 6, 0, 0]


def test_whoever_taps_second_is_told_who_was_first(party, phone):
    lamp = party.card("Lamp", to="loot")
    sam = phone(party.sam, "/treasure")

    def noor_is_quicker(route):
        party.noor.do("claim_card", card=lamp, character=party.wren)
        route.continue_()

    sam.route("**/do", noor_is_quicker)
    press(sam, "Claim")

    expect(sam.locator("#bubble")).to_have_text("Wren got there first.")
    assert (party.hand(party.brannoc), party.hand(party.wren)) == ([], ["Lamp"])


def test_a_shown_handout_is_held_up_on_a_phone(party, phone, desktop):
    party.card("Letter", kind="handout", text="Come at dusk.")
    referee, sam = desktop(party.referee), phone(party.sam, "/resume")

    press(referee.locator("#hand"), "Give")
    press(overlay(referee), "Show to the table")

    expect(sam.locator("#bubble")).to_contain_text("Come at dusk.")
    press(referee, "On show", exact=False)
    press(overlay(referee), "Stop showing it")
    expect(sam.locator(".pennant")).to_have_count(0)


def test_a_shop_is_stocked_priced_opened_and_used(party, phone, desktop):
    party.card("Rope", gold=2, weight=120)
    party.card("Gem", to=party.brannoc, gold=30)
    referee = desktop(party.referee, "/shop", reduced_motion="reduce")
    sam = phone(party.sam, "/treasure", color_scheme="dark", reduced_motion="reduce")
    shop = referee.locator("#shop")

    press(shop, "Add cards")
    overlay(referee).get_by_label("Rope").check()
    press(overlay(referee), "Add them")
    press(shop, "Price: 2 gold")
    overlay(referee).get_by_label("Price in gold").fill("4")
    overlay(referee).get_by_label("It never runs out").check()
    press(overlay(referee), "Save")
    expect(shop).to_contain_text("Price: 4 gold")
    expect(shop).not_to_contain_text("Only one")
    expect(sam.locator("#shop")).to_be_hidden()
    press(shop, "Open the shop")

    press(sam, "Buy for 4 gold")
    expect(sam.locator("#bubble")).to_contain_text("Rope costs 4 gold, and Brannoc has 0.")
    press(sam, "Sell for 15 gold")
    press(sam, "Buy for 4 gold")
    expect(sam.locator("#shop")).to_contain_text("Brannoc has 11 gold.")
    assert party.sam.facts(party.brannoc).gear == "Rope, 120 lb, 2 gold"
    assert faults(referee) + faults(sam) == []
    for name, text in (("Gold ledger", "+15"), ("Who held what", "The shop")):
        sam.get_by_role("link", name=name).click()
        expect(sam.locator("main")).to_contain_text(text)
        sam.get_by_role("link", name="Pack").first.click()


def test_the_referees_customs_reach_a_new_sheet(party, phone, desktop):
    referee = desktop(party.referee, "/settings")

    press(referee.locator(".row", has_text="Starting gold and gear"), "Change")
    overlay(referee).get_by_label("Gold").fill("50")
    overlay(referee).get_by_label("Gear").fill("Anvil, 59 lb")
    press(overlay(referee), "Save")
    press(referee.locator(".row", has_text="Encumbrance and hirelings"), "Change")
    press(overlay(referee), "Turn it on")
    expect(referee.locator("#customs")).to_contain_text("50 lb for each point of Prowess")
    oswin = party.sam.create("Oswin", traits={"prowess": 1})
    sam = phone(party.sam, f"/characters/{oswin}")

    press(sam.locator("#vitals"), "Take it")
    expect(go_to(sam, "Pack").locator("#purse")).to_contain_text("Slowed by 5 feet")
    press(sam.locator("#purse"), "Hire")
    overlay(sam).get_by_label("name").fill("Pell")
    press(overlay(sam), "Hire")
    expect(sam.locator("#purse")).to_contain_text("Load: 0 lb of 50")
    press(sam, "Pass gold")
    overlay(sam).get_by_label("How much gold").fill("9")
    overlay(sam).get_by_label("Wren").check()
    press(overlay(sam), "Pass it")
    expect(sam.locator("#bubble")).to_contain_text("Oswin passes 9 gold to Wren.")


def test_a_foe_is_planted_with_treasure_and_looted(party, desktop):
    party.card("Iron key")
    party.card("Spare")
    foe = party.foe()
    referee, run = desktop(party.referee, "/party"), desktop(party.referee)

    for button, told in (("Plant the card", "receives"), ("Plant the gold", "gains 7 gold")):
        press(referee, "Plant on a foe")
        overlay(referee).get_by_label("How much gold").fill("7")
        press(overlay(referee), button)
        expect(run.locator("#entries")).to_contain_text(told)
    party.referee.do("start_fight")
    party.referee.do("damage", character=foe, amount=99, kind="direct")
    party.referee.do("end_fight")
    referee.goto(party.referee.root)
    live(referee)
    press(referee, "Bodies to search", exact=False)
    press(overlay(referee), "Loot")

    expect(referee.locator(".pennant")).to_contain_text("1 card, 7 gold")
