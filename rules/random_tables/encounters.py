"""Finding the bestiary's monsters in what a table has rolled."""

import re
from collections.abc import Mapping

from rules.log import Encounter
from rules.words import NUMBER_WORDS, plural

# As many as one command adds.
_MAX_COUNT = 20
_MAX_KINDS = 4
# "7 (2d6) ", "three hungry ", as it stands before a name.
_COUNT = re.compile(
    rf"\b(\d+|{'|'.join(NUMBER_WORDS[1:])})(?: \([^)]*\))?(?: ?[x×])? (?:[^\W\d]+ )?$"
)


def encounters_in(result: str, names: Mapping[str, str]) -> list[Encounter]:
    """`names` are the monsters', by their ids. A longer name is read first: giant rat, not rat."""
    text, found = result.casefold(), {}
    for key, name in sorted(names.items(), key=lambda pair: -len(pair[1])):
        one, many = name.casefold(), plural(name).casefold()
        if one not in text and many not in text:
            continue
        if match := re.search(rf"(?<!\w)({re.escape(many)}|{re.escape(one)})(?!\w)", text):
            start, end = match.span()
            count = _count_before(text[:start]) or (1 if match[0] == one else None)
            found[start] = Encounter(key, name, count and min(count, _MAX_COUNT))
            text = f"{text[:start]}{'·' * (end - start)}{text[end:]}"
    return [found[at] for at in sorted(found)][:_MAX_KINDS]


def _count_before(text: str) -> int | None:
    if (match := _COUNT.search(text[-80:])) is None:
        return None
    return int(match[1]) if match[1].isdecimal() else NUMBER_WORDS.index(match[1])
