"""Printouts as Chromium lays them out and turns them into PDF."""

import re
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import press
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


def test_a_sheet_too_full_for_one_page_runs_on(party, desktop):
    gear = "\n".join(f"Thing {number}" for number in range(250))
    party.sam.do("write_gear", character=party.brannoc, text=gear)
    page = desktop(party.sam, "/print")

    page.get_by_label("A4").check()
    press(page, "Brannoc")
    fitted(page)

    assert pdf_pages(page) == [POINTS["a4"]] * 3
    expect(page.locator(".paper-details")).to_contain_text("Thing 249")
