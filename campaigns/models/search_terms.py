"""Text without its case and accents. Done here, because the two databases would do it differently.

A folded column is a row of words, each after a space, so `LIKE '% elo%'` finds the start of one.
In scripts that are written without spaces, every character counts as a word.
"""

import re
import unicodedata
from collections.abc import Iterator

from rules.cache import cached

MAX_WORD_LENGTH = 60
MAX_TERMS = 8

# Accents, Hebrew and Arabic vowel points, and marks that only choose a glyph. Japanese voicing
# marks stay, since they make another syllable.
_ACCENTS = re.compile(
    "[\u00ad\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f\u200b-\u200d\ufe00-\ufe0f]"
)
# Letters whose accent Unicode does not count as one.
_STROKED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i"}
    | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff"
    "\U00020000-\U0003ffff\u2600-\u27bf\U0001f300-\U0001faff"
)
# Indian scripts write vowels as marks, which `\w` leaves out.
_WORD_PART = f"[^\\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(f"[{_UNSPACED}]|(?:{_WORD_PART})+")
_UNFOLDED_WORD = re.compile(
    f"[{_UNSPACED}]|[\uff66-\uff9d][\uff9e\uff9f]?|(?:{_WORD_PART}|{_ACCENTS.pattern})+"
)


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def as_words(text: str) -> str:
    """`Élodie’s inn` becomes ` elodie s inn`."""
    return "".join([f" {word[:MAX_WORD_LENGTH]}" for word in _WORD.findall(fold(text))])


# For what is searched without a column: the same pages and cards come round at every search.
cached_words = cached(megabytes=64)(as_words)


def terms_in(query: str) -> tuple[str, ...]:
    """Each word of a query, or each phrase in quotation marks, as it would stand in a column."""
    terms = map(as_words, re.findall(r'["“][^"“”]*["”]|\S+', query))
    return tuple(dict.fromkeys(filter(None, terms)))[:MAX_TERMS]


def word_positions(text: str) -> Iterator[tuple[str, int, int]]:
    """Each folded word, with where it starts and ends in the text."""
    for run in _UNFOLDED_WORD.finditer(text):
        for word in _words_of_run(run[0]):
            yield word, *run.span()


def _words_of_run(run: str) -> tuple[str, ...]:
    return (run[:MAX_WORD_LENGTH].lower(),) if run.isascii() else tuple(as_words(run).split())
