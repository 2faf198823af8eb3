import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.discord.messages import escaped, length, pieces
from campaigns.engine.selectors.public import PublicEntry
from rules.log import Die, LogLine


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Wren rolls 2d6+3: 10 (a hit).", "Wren rolls 2d6+3: 10 (a hit)."),
        ("@everyone <@&1> <t:0>", r"\@everyone \<\@&1> \<t\:0>"),
        ("**a** _b_ ~c~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~c\~ \|\|d\|\| \`e\` \\"),
        ("[here](https://a.invalid) :fire:", r"\[here\](https\://a.invalid) \:fire:"),
        ("# a\n -# b\n>>> c\n1. d", "\\# a\n \\-# b\n\\>>> c\n1\\. d"),
    ],
)
def test_text_stays_text(text, written):
    assert escaped(text) == written


def test_an_entry_with_dice():
    dice = (Die(6, mark="exploded"), Die(1, mark="dropped"), Die(None), Die(1, text="−"))
    entry = PublicEntry(
        "S*m", (LogLine("Wren attacks.", dice, "Hit"), LogLine("Ouch.")), real_dice=True
    )
    assert pieces(entry) == [
        "**S\\*m** (real dice) · Wren attacks. 🎲 6!, ~~1~~, − → **Hit**\nOuch."
    ]


RUNS = st.tuples(st.text("a 🔥*\\\n#1.:é", min_size=1, max_size=4), st.integers(1, 1500))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(RUNS, min_size=1, max_size=4))
def test_long_text_is_cut_to_fit_and_none_is_lost(runs):
    text = "".join(run * times for run, times in runs)
    found = pieces(PublicEntry("Sam", (LogLine(text),), real_dice=False))
    assert all(piece.strip() and length(piece) <= 2000 for piece in found)
    found[0] = found[0].removeprefix("**Sam** ·")
    read = "".join(re.sub(r"\\(.)", r"\1", piece) for piece in found)
    assert "".join(read.split()) == "".join(text.split())
    assert not any("*" in re.sub(r"\\.", "", piece) for piece in found)
