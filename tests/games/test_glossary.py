"""Every game explains its terms briefly, and its sheet links to them."""

import re

import pytest

from campaigns.live.fragments import Scope
from campaigns.live.widgets import explained
from rules.games import all_games
from rules.glossary import pattern_of, term
from tests.campaigns.api.scripts import Script
from tests.cast import make_cast


@pytest.mark.parametrize("key", all_games())
def test_each_term_takes_two_sentences_and_a_new_sheet_explains_one(db, key):
    cast, game = make_cast(key), all_games()[key]
    terms = game.terms(game.options.type())

    assert len(terms) >= 2
    assert [one.name for one in terms if len(re.findall(r"\.( |$)", one.text)) != 2] == []
    page = cast.player.page(f"/characters/{cast.player.create('Wren')}")
    numbers = set(re.findall(r'class="term" href="[^"]+/rules#term-(\d+)"', page))
    assert numbers
    rules = cast.player.page("/rules")
    assert all(f'id="term-{at}"' in text for at in numbers for text in (page, rules))


def test_only_whole_words_are_linked_and_each_only_once():
    terms = (term("Hit", ""), term("Hit dice|hit die", ""), term("(1+1)", ""))
    html = explained(
        "<b>Whitby hit die, Hit dice, hit (1+1)", Scope("c", "x", True, pattern_of(terms))
    )
    assert re.sub(r'<a [^>]+#term-(\d)">', r"[\1 ", html).replace("</a>", "]") == (
        "&lt;b&gt;Whitby [1 hit die], Hit dice, [0 hit] [2 (1+1)]"
    )


def test_a_search_for_dying_finds_its_two_sentences_first(cast):
    first, *_ = Script(cast.player).read("search", q="dying")
    assert first["url"].endswith("/rules#term-4")
