"""Printouts as Chromium lays them out and turns them into PDF."""

import re
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.cards.starter import starter_pack
from tests.browser.screens import press
from tests.campaigns.archives.everything import in_days
from tests.campaigns.treasure.party import Party
from tests.cast import make_cast

POINTS = {"a4": (595, 842), "letter": (612, 792)}
MILLIMETRE = 96 / 25.4
TALE = "\n\n".join(" ".join(f"w{part}x{at} of it" for at in range(60)) for part in range(3))
BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .map((one) => one.getBoundingClientRect().toJSON())"""
SPILLING = """() => [...document.querySelectorAll(".words")]
  .filter((one) => one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth)
  .map((one) => one.textContent)"""
DROP_PAGE_RULES = """() => [...document.styleSheets].forEach((sheet) => {
  for (let at = sheet.cssRules.length; at--; )
    if (sheet.cssRules[at] instanceof CSSPageRule) sheet.deleteRule(at);
})"""


@pytest.fixture
def party(cast):
    return Party(cast)


def fitted(page, address=None):
    if address:
        page.goto(address)
    expect(page.locator("#print")).to_be_visible()


def pdf_pages(page):
    """The size of each page, in points."""
    found = re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", page.pdf(prefer_css_page_size=True))
    return [(round(float(width)), round(float(height))) for width, height in found]


def picture():
    file = BytesIO()
    Image.radial_gradient("L").resize((600, 900)).save(file, "PNG")
    return b64encode(file.getvalue()).decode()


@pytest.mark.parametrize("paper", POINTS)
def test_cards_are_poker_size_and_long_text_runs_on(party, phone, paper):
    texts = {"A tale " * 11: TALE, "B": "x" * 1500, "C": "火で殺せ。" * 300, "D": "line\n" * 40}
    for name, text in texts.items():
        card = party.card(name, text=text)
        party.referee.do("set_card_picture", card=card, picture=picture())
    party.card("Not ticked")
    page = phone(party.referee, "/print")

    page.locator(f"[name=paper][value={paper}]").check()
    for name in texts:
        page.get_by_label(name.strip(), exact=True).check()
    press(page, "Print the ticked cards")
    fitted(page)

    page.emulate_media(media="print")
    cards = page.evaluate(BOXES, ".paper-card")
    sizes = {(round(c["width"] / MILLIMETRE, 1), round(c["height"] / MILLIMETRE, 1)) for c in cards}
    assert sizes == {(63.5, 88.9)}
    assert len(cards) > 9
    assert page.evaluate(SPILLING) == []
    printed = "".join(page.locator(".words").all_text_contents())
    assert "".join(printed.split()) == "".join("".join(texts.values()).split())
    assert pdf_pages(page) == [POINTS[paper]] * -(-len(cards) // 9)
    assert page.evaluate(BOXES, ".card-page")[0]["top"] == 0


@pytest.mark.parametrize("paper", POINTS)
def test_a_browser_that_sets_its_own_margins_cuts_no_card_and_no_sheet(party, desktop, paper):
    def pages_with_wide_margins():
        page.evaluate(DROP_PAGE_RULES)
        margin = dict.fromkeys(("top", "bottom"), "22mm") | dict.fromkeys(("left", "right"), "13mm")
        return page.pdf(format=paper, margin=margin).count(b"/MediaBox")

    for number in range(12):
        party.card(f"Card {number}")
    page = desktop(party.referee)
    page.add_init_script('CSS.supports = (property) => property !== "scrollbar-width"')

    fitted(page, f"{party.referee.root}/print/cards?paper={paper}")
    expect(page.get_by_text("six cards to a page")).to_be_visible()
    assert [one.locator("li").count() for one in page.locator(".card-page").all()] == [6, 6]
    assert pages_with_wide_margins() == 2

    fitted(page, f"{party.referee.root}/print/characters/{party.brannoc}?paper={paper}")
    assert pages_with_wide_margins() == 1


def test_without_javascript_a_card_grows_rather_than_clips(party, desktop):
    party.card("Tale", text=TALE)

    page = desktop(party.referee, "/print/cards", java_script_enabled=False)

    card, words = page.locator(".paper-card"), page.locator(".words p").last
    assert words.bounding_box()["y"] + words.bounding_box()["height"] < sum(
        card.bounding_box()[part] for part in ("y", "height")
    )


def test_a_sheet_is_one_page_filled_or_blank(desktop):
    for at, game in enumerate(("kiwf", "brimstone", "sword-and-backpack")):
        player = make_cast(game).player
        made = player.do("roll_character" if game == "kiwf" else "create_character", name="Wren")
        page = desktop(player, "/print")
        for turn, path in enumerate((f"characters/{made['character']}", "blank")):
            paper = [*POINTS][(at + turn) % 2]
            fitted(page, f"{player.root}/print/{path}?paper={paper}")
            assert pdf_pages(page) == [POINTS[paper]], (game, path)
        page.close()


def test_no_attributes_name_is_broken_over_two_lines(desktop):
    player = make_cast("brimstone").player
    page = desktop(player, "/print")
    for paper in POINTS:
        fitted(page, f"{player.root}/print/blank?paper={paper}")
        long, short = (page.get_by_text(name, exact=True) for name in ("Appearance", "Wits"))
        assert long.bounding_box()["height"] == short.bounding_box()["height"]


def test_a_portrait_a_full_pack_goals_and_notes_fit_one_page(cast, desktop):
    hero = cast.player.create("Brannoc", race="dwarf", character_class="soldier", kit=True)
    own, png = {"character": hero}, BytesIO()
    Image.new("RGB", (300, 300), "teal").save(png, "PNG")
    cast.player.do("set_portrait", picture=b64encode(png.getvalue()), **own)
    cast.player.do("add_gear", name="\n".join(f"Thing {n} x2, 1 lb" for n in range(30)), **own)
    cast.player.do("add_goal", text="Find the hammer", **own)
    cast.player.do("write_notes", text="Owes the ferryman. " * 10, **own)
    for card in cast.referee.do("add_starter_cards", cards=sorted(starter_pack())[:5])["cards"]:
        cast.referee.do("give_card", card=card, **own)
    for name, readers in (("Silence the bell", "table"), ("A secret plot", "referee")):
        cast.referee.do("write_page", kind="quest", name=name, readers=readers)
    cast.referee.do("plan_session", starts=[in_days(7)])
    page = desktop(cast.referee)

    fitted(page, f"{cast.player.root}/print/characters/{hero}?paper=letter")

    assert pdf_pages(page) == [POINTS["letter"]]
    expect(page.locator("img.portrait")).to_have_js_property("naturalWidth", 300)
    for words in ("Sword", "Mail shirt", "Torches ×3", "Thing 29 ×2 (1 lb)", "hammer", "ferryman"):
        expect(page.locator(".paper-details")).to_contain_text(words)
    expect(page.locator(".paper-details")).to_contain_text(re.compile("bell.*Next session", re.S))
    expect(page.locator(".paper-details")).not_to_contain_text("plot")


def test_a_sheet_too_full_for_one_page_runs_on(party, desktop):
    gear = "\n".join(f"Thing {number} that takes many words to tell" for number in range(500))
    party.sam.do("write_gear", character=party.brannoc, text=gear)
    page = desktop(party.sam, "/print")

    page.get_by_label("A4").check()
    press(page, "Brannoc")
    fitted(page)

    assert pdf_pages(page) == [POINTS["a4"]] * 4
    expect(page.locator(".paper-details")).to_contain_text("Thing 499")
