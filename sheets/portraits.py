"""A portrait's view model, and the emblem that stands in for a missing picture."""

import re
import zlib

from rules.view_model import view_model

# `templates/web/emblems.html` draws these, and `static/css/portraits.css` colours them.
_TINTS, _FIELDS = 10, 8
_CHARGES = {
    "sword": "soldier fighter warrior sellsword knight mercenary duel guard captain",
    "axe": "barbarian berserker dwarf raider ogre troll orc smith",
    "bow": "ranger archer hunter poacher scout",
    "key": "rogue thief burglar bandit spy assassin smuggler cutpurse",
    "star": "wizard mage sorcer witch warlock magic hag alchemist cultist",
    "sun": "templar priest cleric paladin monk healer friar nun",
    "leaf": "druid elf herbalist warden farmer",
    "note": "bard minstrel mountebank singer skald harpy",
    "crown": "king queen lord lady prince duke baron noble",
    "skull": "skeleton zombie ghoul ghost lich vampire wight drowned necromancer",
    "paw": "wolf wolves rat bear hound dog cat boar beast",
    "fangs": "goblin kobold spider snake serpent hydra wasp",
    "fire": "dragon wyvern drake demon devil",
    "spikes": "trap dart blade pit",
}
# Stems of five letters or more may run on: "sorcer" is in "Sorceress", but "rat" not in "Ratty".
_PATTERNS = {
    charge: re.compile(
        "|".join(rf"\b{stem}" + r"s?\b" * (len(stem) < 5) for stem in stems.split()), re.IGNORECASE
    )
    for charge, stems in _CHARGES.items()
}


@view_model
class PortraitView:
    # Of its picture, or empty for the emblem that the rest describe.
    url: str = ""
    tint: int = 0
    field: int = 0
    # What the emblem bears: a drawing where one suits, and otherwise a letter.
    charge: str = ""
    initial: str = ""


def emblem(name: str, calling: str) -> PortraitView:
    """The name picks its colours and pattern, and a class or the like picks its drawing."""
    field, tint = divmod(zlib.crc32(name.casefold().encode()) % (_TINTS * _FIELDS), _TINTS)
    charge = next((key for key, pattern in _PATTERNS.items() if pattern.search(calling)), "")
    letter = re.search(r"\w", re.sub(r"(?i)^(the|an?) ", "", name))
    return PortraitView("", tint, field, charge, letter[0].upper()[0] if letter else name[:1])
