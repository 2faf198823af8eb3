"""An entry in Discord's Markdown, cut to the length of its messages."""

import re
from collections.abc import Iterator

from campaigns.engine.selectors.public import PublicEntry
from rules.log import Die, LogLine

MAX_MESSAGE_LENGTH = 2000
_MAX_DICE = 30

_MARKUP = re.compile(
    r"""
      [\\*_~`|<\[\]@]     # emphasis, code, spoilers, links, mentions and timestamps
    | :(?=\S)             # the start of an :emoji:, and the colon of an address
    | ^[^\S\n]*[-+\#>]    # lists, headings, small print and quotations
    | ^[^\S\n]*\d+\.      # numbered lists
    """,
    re.MULTILINE | re.VERBOSE,
)


def length(text: str) -> int:
    """In UTF-16 units, the strictest way to count: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def pieces(entry: PublicEntry) -> list[str]:
    """Each fits a message. Only an entry begins with a bold name, so a note cannot fake a roll."""
    lead = f"**{escaped(entry.by)}**{' (real dice)' if entry.real_dice else ''} · "
    found: list[str] = []
    for beat in entry.lines:
        for line in _lines(beat, "" if found else lead):
            if found and length(found[-1]) + 1 + length(line) <= MAX_MESSAGE_LENGTH:
                found[-1] += f"\n{line}"
            else:
                found.append(line)
    return found


def _lines(beat: LogLine, lead: str) -> Iterator[str]:
    tail = _dice_text(beat)
    room = MAX_MESSAGE_LENGTH - length(lead) - length(tail)
    text = beat.text.strip()
    while True:
        cut = _cut(text, room)
        part, text = escaped(text[:cut].rstrip()), text[cut:].lstrip()
        if line := f"{lead}{part}{'' if text else tail}".strip():
            yield line
        if not text:
            return
        lead = ""


def _cut(text: str, room: int) -> int:
    """How much of the text fits once it is escaped, ending between words if it can."""
    cut = min(len(text), room)
    while (over := length(escaped(text[:cut])) - room) > 0:
        # No character takes more than two units, so this never steps back too far.
        cut -= (over + 1) // 2
    if cut == len(text):
        return cut
    gap = max(text.rfind(" ", 0, cut + 1), text.rfind("\n", 0, cut + 1))
    return gap if gap > cut // 2 else cut


def _dice_text(beat: LogLine) -> str:
    rolled = [die for die in beat.dice if die.face is not None]
    faces = [_face(die) for die in rolled[:_MAX_DICE]] + ["…"] * (len(rolled) > _MAX_DICE)
    dice = f" 🎲 {', '.join(faces)}" if faces else ""
    verdict = beat.verdict.strip()[:80]
    return f"{dice} → **{escaped(verdict)}**" if verdict else dice


def _face(die: Die) -> str:
    face = escaped((die.text.strip() or str(die.face))[:12])
    if die.mark in ("dropped", "lost"):
        return f"~~{face}~~"
    return f"{face}!" if die.mark == "exploded" else face
