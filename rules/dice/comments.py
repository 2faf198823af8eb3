"""Parsing the words after a roll. They are a comment only if none could be part of the roll."""

import re

from rules.dice.cursor import Cursor
from rules.dice.modifiers import MODIFIER_WORD
from rules.refusal import Refusal

EDGE = r"(adv(?:antage)?|dis(?:adv(?:antage)?)?)(?!\w)"
DIE = r"[dw](?: *[0-9]|[%(@]|f(?![a-z])|f(?=k|d[hl]|r[or]|cs))"

_WORDS_OF_ARITHMETIC = (
    r"drop(?:ping)?|keep(?:ing)?|discard(?:ing)?|(?:high|low)est|(?:best|worst)(?= *(?:of|[0-9]|$))"
    r"|explod(?:e|es|ing)|re-?roll(?:s|ing)?|plus|minus|times|(?:multipl|divid)(?:y|e|ied|ed)"
    r"|add(?:ing)?|subtract(?:ing)?|half|halved?|doubled?|tripled?|twice|squared"
    r"|(?:min|max)(?:imum|imi[sz]ed)?|round(?:ed|ing)? (?:up|down)|(?:and|less|take) [0-9]+"
)
_NOTATION = re.compile(
    rf"(?<!\w)(?:[0-9]*[dw](?:[0-9%]|f(?!\w))|{EDGE}|@\w|(?:{_WORDS_OF_ARITHMETIC})(?!\w)"
    r"|(?:k[hl]|d[hl]|r[or]|x|i[er]|m(?:in?|ax?))[0-9])"
    r"|(?:[+*<>=≤≥]|(?<!\w)[-/]) *[0-9(@]"
)


def read_comment(cursor: Cursor) -> str:
    start = cursor.skip_spaces()
    if cursor.take("#|$"):
        return cursor.words(cursor.place, cursor.end)
    first = cursor.folded[start]
    is_word = first.isalpha() or first in "\"'“‘„«¿¡" or ord(first) >= 0x2600
    if cursor.folded[start - 1] != " " or not is_word or first.isnumeric() or cursor.peek(DIE):
        raise unreadable(cursor)
    found = cursor.peek(rf"{MODIFIER_WORD}|[tfb][0-9]+(?!\w)") or _NOTATION.search(
        cursor.folded, start, cursor.end
    )
    if found:
        raise cursor.refusal(
            found.start(),
            "looks like part of the roll but would be ignored: "
            "join it to the dice, or put # before the comment",
        )
    return cursor.words(start, cursor.end)


def unreadable(cursor: Cursor) -> Refusal:
    """Say what is wrong with the text at the cursor, which nothing could read."""
    start = cursor.skip_spaces()
    if cursor.peek(rf"[0-9(@]|{DIE}"):
        return cursor.refusal(start, "has no operator before it: add +, -, * or /")
    if found := cursor.take(r"[)}]"):
        opener = "(" if found[0] == ")" else "{"
        return cursor.refusal(start, f"closes nothing: remove it, or add a {opener}")
    if cursor.peek("[<>=≤≥]"):
        return cursor.refusal(
            start, "cannot test a total: remove it, or count dice that meet a mark, as in 3d6>=5"
        )
    if cursor.folded[start].isnumeric() or cursor.peek(r"\^"):
        return cursor.refusal(start, "cannot be read as a number: use the digits 0 to 9, and *")
    return cursor.refusal(start, "is not dice notation: remove it, or put # before a comment")
