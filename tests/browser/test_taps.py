"""One tap does one thing, on a touch screen and a link that is 300 ms slow."""

import re
import time

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.screens import double_tap, live, overlay, press, press_rare, slow_down, tile
from tests.campaigns.treasure.party import Party
from tests.cast import make_cast


@pytest.fixture
def party(cast):
    return Party(cast)


@pytest.fixture
def slow_phone(phone):
    def opened(person, path=""):
        page = phone(person, path, has_touch=True, reduced_motion="no-preference")
        slow_down(page)
        live(page)
        return page

    return opened


def button(within, name):
    return within.get_by_role("button", name=name).first


def done_by(control, **tapping):
    """The commands that two taps on a control's spot give, once all are answered."""
    page, before = control.page, Entry.objects.count()
    with page.expect_response("**/do"):
        double_tap(control, **tapping)
    # Requests go in order, so any second one has been answered before this is.
    time.sleep(0.1)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return list(Entry.objects.order_by("number").values_list("command", flat=True))[before:]


@pytest.mark.parametrize("gap", [0.12, 0.3])
def test_a_double_tap_on_a_sheet_counts_once(party, slow_phone, gap):
    party.foe()
    page = slow_phone(party.sam, "/resume")

    assert done_by(page.locator("button.trait").first, gap=gap) == ["check"]
    press(page.locator("#actions"), "Take damage")
    assert done_by(overlay(page).get_by_role("button", name="1", exact=True), gap=gap) == ["damage"]
    press(page.locator("#actions"), "Attack")
    assert done_by(button(overlay(page), "Goblin"), gap=gap) == ["attack"]


def test_a_double_tap_of_the_referees_counts_once(party, slow_phone):
    page = slow_phone(party.referee)

    press_rare(page, "Finish a quest")
    assert done_by(button(overlay(page), "Roll the months")) == ["finish_quest"]
    assert party.sam.sheet(party.brannoc)["level"] == 2
    press(page.locator("#board"), "Start a fight")
    assert len(done_by(button(overlay(page), "The crypt door"))) == 1
    expect(tile(page, "Skeleton 3")).to_be_attached()
    expect(tile(page, "Skeleton 4")).to_have_count(0)


def test_a_double_tap_rolls_on_a_table_once(cast, slow_phone):
    cast.referee.do("save_table", name="Omens", lines="A crow")

    assert done_by(button(slow_phone(cast.referee, "/tables"), "Roll on Omens")) == ["roll_table"]


@pytest.mark.parametrize(("place", "label"), [("loot", "Claim"), ("hand", "Sell")])
def test_a_second_tap_misses_the_card_that_slid_into_place(party, slow_phone, place, label):
    party.referee.do("set_shop", open=True)
    for name in ("Axe", "Bow", "Cap"):
        party.card(name, to="loot" if place == "loot" else party.brannoc, gold=10)
    page = slow_phone(party.sam, "/treasure")
    buttons = page.locator("main").get_by_role("button", name=re.compile(f"^{label}"))
    before = Entry.objects.count()

    double_tap(buttons.first, times=1)
    spot = buttons.first.bounding_box()
    page.wait_for_function(
        """(label) => [...document.querySelectorAll("main button")]
             .filter((one) => one.offsetHeight && one.textContent.includes(label)).length < 3""",
        arg=label,
    )
    page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)

    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert Entry.objects.count() == before + 1
    press(page.locator("main"), label, exact=False)
    expect(buttons).to_have_count(1)


def test_every_tap_on_a_counter_counts(transactional_db, slow_phone):
    cast = make_cast("fkr")
    cast.referee.do(
        "set_design", design={"fields": [{"name": "Oil", "kind": "track", "start": "6"}]}
    )
    cast.player.create("Wren")
    page = slow_phone(cast.player, "/resume")

    assert len(done_by(page.locator("main [data-counter]").first, times=3)) == 3


@pytest.mark.parametrize("opener", ["Call for a check", "Call a contest"])
def test_enter_picks_no_trait(party, desktop, opener):
    page = desktop(party.referee)
    if not button(page.locator("#board"), opener).is_visible():
        press(page.locator("#board"), "More actions")
    press(page.locator("#board"), opener)
    before = Entry.objects.count()

    overlay(page).locator("input:visible").first.press("Enter")

    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(overlay(page)).to_be_visible()
    assert Entry.objects.count() == before


def test_a_quest_with_nobody_ticked_levels_nobody(party, desktop):
    page = desktop(party.referee)
    press_rare(page, "Finish a quest")
    for name in ("Brannoc", "Wren"):
        overlay(page).get_by_label(name).uncheck()

    press(overlay(page), "Roll the months")

    expect(overlay(page).locator(".refusal")).to_be_visible()
    assert party.sam.sheet(party.brannoc)["level"] == 1


def test_a_tables_rewards_keep_going_to_whoever_was_chosen(party, desktop):
    table = party.referee.do("save_table", name="Pockets", lines="[gold: 12]")["table"]
    page = desktop(party.referee, f"/tables/{table}")
    page.get_by_label("Gold and cards go to").select_option(label="Wren")

    for count in (1, 2):
        press(page, "Roll")
        expect(page.locator("#entries").get_by_text("Wren receives")).to_have_count(count)

    assert party.gold() == [0, 24, 0, 0]


def test_a_form_closed_unsent_forgets_its_extra_dice(party, phone):
    party.foe()
    page = phone(party.sam, "/resume")
    press(page.locator("#actions"), "Attack")
    for fold in overlay(page).locator(".fold > summary").all():
        fold.click()
    extra = overlay(page).locator("input[type=number]:visible, input[inputmode]:visible").first
    usual = extra.input_value()
    extra.fill("2")

    page.keyboard.press("Escape")
    press(page.locator("#actions"), "Attack")

    expect(extra).to_have_value(usual)
