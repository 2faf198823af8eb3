"""Search snippets: the part of a text that matched, with the matching words marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.models.search_terms import as_words, word_positions

_LENGTH = 180
_LEAD = 50
_WINDOW = 400


@dataclass(frozen=True)
class Span:
    text: str
    matched: bool = False


def highlight(text: str, terms: Sequence[str]) -> tuple[Span, ...]:
    spans, at = [], 0
    for start, end in _matches(text, terms):
        if end > at:
            spans += [Span(text[at:start]), Span(text[max(at, start) : end], matched=True)]
            at = end
    return tuple(span for span in (*spans, Span(text[at:])) if span.text)


def snippet(text: str, terms: Sequence[str]) -> tuple[Span, ...]:
    text = " ".join(text.split())
    start = 0
    if len(text) > _LENGTH:
        window = _best_window(text, terms)
        matches = _matches(text[window : window + _WINDOW], terms)
        start = _word_start(text, window + matches[0][0] - _LEAD) if matches else 0
    return highlight(excerpt(text, start, _LENGTH), terms)


def excerpt(text: str, start: int, length: int) -> str:
    end = _word_start(text, start + length)
    return f"{'…' if start else ''}{text[start:end].strip()}{'…' if end < len(text) else ''}"


def _best_window(text: str, terms: Sequence[str]) -> int:
    """Locating every word of a long page is slow, so find the right stretch of it first."""
    best, most = 0, 0
    for at in range(0, len(text), _WINDOW // 2):
        start = _word_start(text, at)
        words = as_words(text[start : start + _WINDOW])
        if (count := sum(term in words for term in terms)) > most:
            best, most = start, count
        if most == len(terms):
            break
    return best


def _word_start(text: str, near: int) -> int:
    if not 0 < near < len(text):
        return min(max(near, 0), len(text))
    return text.rfind(" ", max(0, near - 20), near) + 1 or near


def _matches(text: str, terms: Sequence[str]) -> list[tuple[int, int]]:
    words = list(word_positions(text))

    def positions(term: str) -> Iterator[tuple[int, int]]:
        first, length = term.split()[0], term.count(" ")
        for at in range(len(words) - length + 1):
            if not words[at][0].startswith(first):
                continue
            run = words[at : at + length]
            if "".join(f" {word}" for word, _, _ in run).startswith(term):
                yield run[0][1], run[-1][2]

    return sorted(span for term in terms for span in positions(term))
