"""Long names and many foes leave every screen usable."""

from playwright.sync_api import expect

from tests.browser.screens import faults, go_to, live, overlay, press, report, tile
from tests.campaigns.treasure.party import Party

WORD = "Wolfeschlegelsteinhausenbergerdorffvoralternwarengewi"
FULL_HD = {"width": 1920, "height": 1080}


def test_a_long_word_in_a_name_pushes_nothing_off_a_phone(cast, screens, phone):
    party = Party(cast)
    party.noor.do("rename_character", character=party.wren, name=WORD)
    party.referee.do("rename_character", character=party.foe(), name=WORD[::-1])
    party.card(WORD, to=party.brannoc)
    party.card(WORD[1:], to="loot")
    party.referee.do("start_fight", characters=[party.brannoc, party.wren])
    party.referee.do("pass_turn", to=party.brannoc)
    sheet, found = phone(), {}

    for person, paths in (
        (party.sam, ("/resume", "", "/treasure")),
        (party.referee, ("", "/people")),
    ):
        for path in paths:
            found[f"{person.member.name} {path}"] = faults(screens.visit(sheet, person, path))
    screens.visit(sheet, party.sam, "/resume")
    for pane, opener in (("Sheet", "Attack"), ("Pack", "Pass gold")):
        press(go_to(sheet, pane), opener)
        expect(overlay(sheet)).to_be_visible()
        found[opener] = faults(sheet)
        sheet.keyboard.press("Escape")

    assert not any(found.values()), report(found)


def test_the_tv_shows_twelve_foes_in_type_that_a_room_can_read(cast, screens, desktop):
    heroes = [cast.player.create(f"Hero {n}", faces=[3, 3, 2, 3]) for n in range(5)]
    cast.referee.do("start_fight", characters=heroes, faces=[6, 5, 4] * 5)
    cast.referee.do("add_foes", monster="goblin", count=12)
    cast.referee.do("roll_initiative")
    link = desktop(cast.referee, "/tv").get_by_label("The table", exact=True).input_value()

    tv = screens.open(None, link, FULL_HD)
    live(tv)

    expect(tv.get_by_role("heading", name="Goblins ×12")).to_be_in_viewport(ratio=1)
    expect(tile(tv, "Goblin 12")).to_be_in_viewport(ratio=1)
    assert tv.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") >= 22
