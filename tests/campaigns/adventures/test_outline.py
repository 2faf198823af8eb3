"""Which headings are places, in adventures as people write them."""

import pytest

from campaigns.adventures.document import marks
from campaigns.adventures.document.links import foes_in
from campaigns.adventures.document.outline import MAX_PLACES, outline_of
from rules.refusal import Refusal
from tests.campaigns.adventures.running import BARROW


def places(text):
    return [(part.key, part.name) for part in outline_of(text).parts if part.is_place]


def sections(text):
    return [part.name for part in outline_of(text).parts[1:] if not part.is_place]


def found(text, kind):
    return [mark for mark in marks.marked(text, True) if isinstance(mark, kind)]


def test_the_sample():
    assert outline_of(BARROW).title == "The Salt Barrow"
    assert places(BARROW) == [
        ("1", "Broken door"),
        ("2", "Sack store"),
        ("3", "Crusted stair"),
        ("4-5", "The two cisterns"),
        ("6", "The king"),
    ]
    assert sections(BARROW) == ["Wandering", "The barrow", "Afterwards"]
    store = outline_of(BARROW).parts[4]
    assert "If they parley" in BARROW[store.start : store.end]


@pytest.mark.parametrize(
    ("heading", "key", "name"),
    [
        ("## 1. Gate", "1", "Gate"),
        ("#### 5) Gate", "5", "Gate"),
        ("## A2: Gate", "A2", "Gate"),
        ("## A2 Gate", "A2", "Gate"),
        ("## Area 3 - Gate", "3", "Gate"),
        ("## ROOM 4 – Gate", "4", "Gate"),
        ("## Room 4—Gate", "4", "Gate"),
        ("## Room #4 Gate", "4", "Gate"),
        ("## 16-17. Gate", "16-17", "Gate"),
        ("## Rooms 16 – 17: Gate", "16-17", "Gate"),
        ("## 12a. Gate", "12a", "Gate"),
        ("## 2.1 Gate", "2.1", "Gate"),
        ("## (7) Gate", "7", "Gate"),
        ("## B. Gate", "B", "Gate"),
        ("## 3.Gate", "3", "Gate"),
        ("## 1\\. Gate", "1", "Gate"),
        ("## **8. Gate** ##", "8", "Gate"),
        ("## 9. [[Old Gate|Gate]]", "9", "Gate"),
        ("## 1 - 3 Graves", "1-3", "Graves"),
        ("## Hex 0203", "0203", "Hex 0203"),
        ("Room 4: Gate\n---", "4", "Gate"),
        ("##\xa01. Gate", "1", "Gate"),
        ("## 2, 3. Cells", "2, 3", "Cells"),
        ("## Rooms 9 and 10: Stores", "9 and 10", "Stores"),
        ("## 🚪 1. Gate", "1", "Gate"),
        ("## IV. Gate", "IV", "Gate"),
        ("## **1\\. Gate** {#1.-gate}", "1", "Gate"),
        ("## 1. Gate %%a mimic%%", "1", "Gate"),
        ("## 1. Gate <!-- a mimic", "1", "Gate"),
    ],
)
def test_a_key_is_read_without_its_word_or_punctuation(heading, key, name):
    assert places(f"# Title\n\n## Notes\n\n{heading}\n\nText.") == [(key, name)]


@pytest.mark.parametrize(
    "heading",
    [
        *("d6 Rumours", "D6 Rumours", "2d6 Finds", "12 Angry Goblins", "Level 1: Upper halls"),
        *("Chapter 2", "A dark night", "Roomy cellars", "1st floor", "X-ray vision", "Areas"),
    ],
)
def test_other_headings_with_numbers_are_sections(heading):
    text = f"# Title\n\n## {heading}\n\nText.\n\n## 1. Gate"
    assert (places(text), sections(text)) == ([("1", "Gate")], [heading])


def test_bare_numbers_are_keys_where_nothing_else_is():
    assert places("# T\n## Hooks\n## 1 Gate\n## 2 Yard") == [("1", "Gate"), ("2", "Yard")]
    assert places("## 1. Gate\n## 2-3 Cells") == [("1", "Gate"), ("2-3", "Cells")]
    assert len(places("## C1 Gate\n## D1 Yard\n## D2 Well\n## D3 Loft")) == 4


@pytest.mark.parametrize("stray", ["## 4-5 Cells", "## 4. Well", "## A. Monsters"])
def test_one_heading_in_another_style_takes_no_place_away(stray):
    assert len(places(f"# T\n## 1 Gate\n## 2 Yard\n## 3 Hall\n{stray}")) == 4


@pytest.mark.parametrize(
    "stray", ["### CR2 Ogre", "### 2-4 Goblins", "### 3 Rats\n### 2 Bats", "### J. Smith’s desk"]
)
def test_what_looks_like_a_key_in_rooms_without_keys_is_none(stray):
    text = f"# T\n## Gate\n### Monsters\n## Yard\n### Monsters\n## Hall\n### Monsters\n{stray}"
    assert places(text) == [("", "Gate"), ("", "Yard"), ("", "Hall")]


def test_lettered_chapters_hold_the_places():
    text = "# T\n## I. Hooks\n## II. Caves\n### 1. Gate\n#### 2 Ogres\n#### 3 Rats\n### 2. Yard"
    assert places(text) == [("1", "Gate"), ("2", "Yard")]


def test_the_table_is_told_no_tag():
    assert outline_of("## 1. Gate #trap").parts[1].public_name == "Gate"


def test_with_no_key_the_commonest_level_gives_the_places():
    text = "# Mill\n## Outside\n### Pond\n#### Eels\n### Wheel\n## Inside\n### Loft"
    assert places(text) == [("", "Pond"), ("", "Wheel"), ("", "Loft")]
    assert sections(text) == ["Outside", "Inside"]
    assert places("# Pond\n# Wheel") == [("", "Pond"), ("", "Wheel")]


def test_a_title_is_not_a_place():
    assert outline_of("# B2: The Keep\n## 1. Gate").title == "B2: The Keep"
    assert places("# The Keep\n# 1. Gate\n# 2. Yard") == [("1", "Gate"), ("2", "Yard")]
    assert outline_of('---\ntitle: "The Keep"\n---\n## 1. Gate').title == "The Keep"


def test_what_only_looks_like_a_heading_is_none():
    text = (
        "## 1. Gate\n```\n## 2. Code\n```\n> ## 3. Sign\n\n%%\n## 4. Cut\n%%\n\nIt is shut.\n---\n"
    )
    assert (places(text), sections(text)) == ([("1", "Gate")], [])


def test_past_a_limit_the_cause_is_named():
    with pytest.raises(Refusal, match="at most 2,000 places"):
        outline_of("".join(f"## {n}. Cell\n" for n in range(MAX_PLACES + 1)))
    with pytest.raises(Refusal, match=r"under “1\. Gate” is over 50,000"):
        outline_of("## 1. Gate\n" + "x" * 50_000)
    with pytest.raises(Refusal, match="far more columns"):
        outline_of("|a" * 300 + "\n" + "|-" * 300 + "\n" + "|\n" * 220)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("> Dark.\nA mimic waits.", "Dark."),
        ("> Dark.\n>\n> *Cold*.", "Dark.\n\n*Cold*."),
        ("> [[The Lich|An old man]] sits by [[card: Ash]].", "An old man sits by Ash."),
        ("> Dark. %% a mimic %%<!-- waits -->", "Dark."),
        ("> Dark. %% a mimic", "Dark."),
        ("> [!read-aloud] Dark.", "Dark."),
        ("> [Dark](https://example.org/mimic). ![mimic](picture:abc)", "Dark."),
        ("%%\n> A mimic waits.\n%%\n\n> Dark.", "Dark."),
        ("<!--\n> A mimic waits.\n-->\n\n> Dark.", "Dark."),
        ("> [!secret]- GM only\n> A mimic waits.\n\n> Dark.", "Dark."),
        ("> Dark.\n> > [!gm] A mimic\n> waits.", "Dark."),
        ("> Dark.\n> [!tip] A mimic waits.", "Dark."),
        ("___\n> ## Mimic\n> **AC** 15\n\n> Dark.", "Dark."),
        ("- > Dark.\n  A mimic waits.", "Dark."),
    ],
)
def test_show_tells_only_the_words_in_the_box(written, shown):
    assert [box.text for box in found(written, marks.Boxed)] == [shown]


def test_dice_are_found_in_sentences_and_not_in_code():
    rolls = found("2d6+1 rats, 3d6 x 10 gp, [[d20]], `1d4`, room D6, a d0.", marks.Roll)
    assert [(one.expression, one.is_gold) for one in rolls] == [
        ("2d6+1", False),
        ("3d6*10", True),
        ("d20", False),
    ]


def test_two_times_signs_make_no_italics():
    rolls = found("Guards have 3d6*10 gold and the chief 2d6*10 gold.", marks.Roll)
    assert [one.expression for one in rolls] == ["3d6*10", "2d6*10"]


def test_markup_stays_text():
    pieces = marks.marked("<script>x</script> [a](javascript:x) &#1;0&#1; [[<b>]]", True)
    html = "".join(piece for piece in pieces if isinstance(piece, str))
    assert "<script" not in html
    assert "href" not in html
    assert len(pieces) == 3


@pytest.mark.parametrize(
    ("written", "groups"),
    [
        ("2d4 Goblin, Ogre", [("2d4", "Goblin"), ("", "Ogre")]),
        ("three Wolves and an Ogre", [("3", "Wolves"), ("1", "Ogre")]),
        ("1d4 + 1 Rat; Bat x2", [("1d4 + 1", "Rat"), ("2", "Bat")]),
        ("4x Skeleton + 2 Ghoul", [("4", "Skeleton"), ("2", "Ghoul")]),
    ],
)
def test_a_fights_foes(written, groups):
    assert [(one.count, one.name) for one in foes_in(written)] == groups
