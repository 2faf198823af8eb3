"""Coming back to a seat from another browser."""

from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.screens import Taps, faults, live, press


def returning(phone, campaign, name):
    """A new phone that has opened the invite and asked for a seat, in two taps."""
    page = phone(path=f"/join/{campaign.invite}", reduced_motion="reduce")
    with Taps(page).at_most(2):
        page.get_by_role("link", name="I have played here before").click()
        press(page, name, exact=False)
        expect(page.get_by_role("heading", name="Waiting for the referee")).to_be_visible()
    return page


def test_a_player_on_a_new_phone_is_back_after_three_taps_and_the_referees_one(
    cast, phone, desktop
):
    cast.player.create("Wren")
    cast.referee.do("note", text="The abbot lies", to=cast.player.member.id)
    old, referee = phone(cast.player, "/resume"), desktop(cast.referee, "/journal")
    new = phone(path=f"/join/{cast.campaign.invite}", reduced_motion="reduce")

    with Taps(new).at_most(3):
        new.get_by_role("textbox").click()
        new.keyboard.type("sam")
        press(new, "Take a seat")
        expect(new.get_by_role("heading", name="Are you the Sam who plays Wren?")).to_be_visible()
        assert faults(new) == []
        press(new, "Yes, that’s me")
        expect(new.get_by_role("heading", name="Waiting for the referee")).to_be_visible()
    assert faults(new) == []
    expect(referee.locator("#seat_requests")).to_contain_text("Is this the Sam who plays Wren?")
    assert faults(referee, "#seat_requests") == []
    with Taps(referee).at_most(1):
        press(referee, "Let in")

    expect(new.locator("#vitals")).to_contain_text("Wren")
    expect(new.locator("#entries")).to_contain_text("The abbot lies")
    expect(old.get_by_role("heading", name="Your seat has moved")).to_be_visible()
    expect(referee.locator(".seat-requests")).to_have_count(0)


def test_a_whole_table_is_let_back_in_with_one_tap(cast, phone):
    cast.player.create("Wren")
    cast.other.create("Oak")
    referee = phone(cast.referee)
    sam, noor = (returning(phone, cast.campaign, name) for name in ("Sam", "Noor"))

    with Taps(referee).at_most(1):
        press(referee, "Let all 2 in")

    expect(sam.locator("#vitals")).to_contain_text("Wren")
    expect(noor.locator("#vitals")).to_contain_text("Oak")


def test_after_an_import_a_seat_waits_for_the_referees_yes(cast, phone, desktop):
    cast.player.create("Wren")
    referee = desktop(cast.referee, "/keeping")
    with referee.expect_download() as started:
        press(referee, "Download the whole campaign")
    referee.goto("/import")
    referee.locator("[type=file]").set_input_files(started.value.path())
    press(referee, "Import")
    live(referee)
    copy = Campaign.objects.exclude(id=cast.campaign.id).get()

    stranger = returning(phone, copy, "Sam")
    press(referee, "Refuse")
    expect(stranger.get_by_role("heading", name="Not let in")).to_be_visible()

    sam = returning(phone, copy, "Sam")
    press(referee, "Let in")
    expect(sam.locator("#vitals")).to_contain_text("Wren")
