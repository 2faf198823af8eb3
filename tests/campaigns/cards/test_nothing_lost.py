"""No card, and nothing learned from one, goes away unasked."""

import io
from zipfile import ZipFile

import pytest

from campaigns.archives.markdown_export import write_markdown
from rules.refusal import Refusal
from tests.campaigns.cards.dealing import names, seen
from tests.campaigns.cards.test_rituals import RITE, STAGES, WARD, need, perform


def learned(table):
    card = table.write(WARD, **RITE)
    table.referee.do("teach_ritual", card=card, character=table.hero)
    return card


def test_a_discarded_ritual_stays_with_those_who_learned_it(table):
    card = learned(table)
    table.referee.do("give_card", card=card, character=table.friend)

    table.referee.do("discard_card", card=card)

    assert seen(table.noor, card) is None
    assert perform(table, card, target=table.friend)["entry"]


def test_forgetting_a_ritual_is_asked_for_and_told(table):
    card = learned(table)

    table.referee.do("discard_card", card=card, forget=True)

    assert seen(table.sam, card) is None
    assert "fades from the memory" in table.sam.log()[-1]


def test_a_known_ritual_does_not_become_an_item(table):
    with pytest.raises(Refusal, match="Brannoc would forget"):
        table.referee.do("edit_card", card=learned(table), kind="item")


def test_a_ritual_destroys_only_the_cards_that_were_ticked(table):
    card = table.deal(WARD, needs=[need("material", "Candle")], **RITE)
    candle = table.deal(name="Candle")
    table.referee.do("edit_card", card=candle, gold=5000)

    with pytest.raises(Refusal, match=r"would destroy the card Candle \(worth 5,000 gold\)"):
        perform(table, card, target=table.friend)
    assert seen(table.sam, candle)

    perform(table, card, target=table.friend, cards=[candle])
    assert seen(table.sam, candle) is None
    assert "This destroys the card Candle" in table.sam.log()[-1]


def test_holding_a_ritual_teaches_what_holding_teaches(table):
    lore = {"name": "Old rite", "text": "It came by sea.", "shows": "held"}

    assert names(table.sam, table.deal(WARD, lore, **RITE)) == ["Ward", "Old rite"]


def test_a_ritual_known_by_heart_is_printed(table):
    learned(table)

    page = table.sam.page(f"/print/characters/{table.hero}")

    assert "Still Water" in page
    assert "Known by heart" in page


def test_a_clue_goes_into_the_markdown_export_without_the_rituals_name(table):
    card = table.write(WARD, stages=STAGES, **RITE)
    table.referee.do("open_stage", card=card, character=table.hero)

    write_markdown(table.sam.viewer, file := io.BytesIO())

    with ZipFile(file) as packed:
        text = b"".join(map(packed.read, packed.namelist())).decode()
    assert "A hint" in text
    assert "Still Water" not in text
