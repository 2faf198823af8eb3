"""A page costs the server memory in step with its length, whatever is written on it."""

import tracemalloc

import pytest

from tests.campaigns.journal.heavy import HEAVY


@pytest.mark.parametrize("case", HEAVY)
def test_an_intricate_page_is_shown_as_typed_in_little_memory(cast, case):
    page = cast.player.do("write_page", name="Heavy", text="Light")["page"]
    cast.other.page(f"/journal/{page}")
    tracemalloc.start()
    try:
        for edit in range(3):
            cast.player.do("edit_page", page=page, text=f"{HEAVY[case][: -edit or None]}")
            html = cast.other.page(f"/journal/{page}")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert "shown as typed" in html
    assert len(html) < 400_000
    assert peak < 40_000_000


def test_a_long_plain_page_with_a_table_is_laid_out(cast):
    text = "|Inn|Bed|\n|-|-|\n" + "|The ~~Old~~ Boar|2 gold|\n" * 200 + "\nA *quiet* road.\n" * 1000
    page = cast.player.do("write_page", name="Inns", text=text)["page"]

    html = cast.other.page(f"/journal/{page}")

    assert html.count("<td>The <s>Old</s> Boar</td>") == 200
    assert html.count("<em>quiet</em>") == 1000
