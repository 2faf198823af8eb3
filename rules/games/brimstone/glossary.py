"""The terms that a sheet explains, in our own words. A newcomer is shown the first four."""

from rules.glossary import term

TERMS = (
    term(
        "Vigour",
        """It is how much harm you can stand, and each kill gives some back. Below 0 you are
        bleeding out, and −20 is death.""",
    ),
    term(
        "Check",
        """Throw a d20, and add an attribute and the die of any skill that suits. An easy task
        usually needs 8, a normal one 12 and a hard one 16.""",
    ),
    term(
        "Defend|defense",
        """Enemies do not roll to hit, so you roll to brace or to dodge. Bracing lessens the damage,
        and a dodge takes none of it or all of it.""",
    ),
    term(
        "Magic dice|magic die",
        """Throw as many as you like into a spell, and they say how well it works. High ones lock
        until you have rested.""",
    ),
    term(
        "Bleeding out|dying",
        """Your vigour is below 0, and counts against every roll that you make. You stay on your
        feet until it reaches −20.""",
    ),
    term(
        "Final Stand",
        """While you are bleeding out, your penalty becomes a bonus for one roll. Then you take more
        damage.""",
    ),
    term(
        "Heroic Reaction",
        """The party shares one, and whoever takes it acts once more. On their next turn they can
        only move.""",
    ),
    term(
        "Major action",
        "It is the main thing that you do on your turn. An attack or a spell is one.",
    ),
    term(
        "Minor task",
        """It is something quick, done along with your move and your major action. Just tell the
        table, since it needs no button.""",
    ),
    term(
        "Initiative",
        """Roll your die against the enemies’ at the start of a fight. Match theirs and you act
        before them in every round.""",
    ),
    term(
        "Skills",
        """Each has a die, which you add to any check that it suits. A weaponry skill’s die goes on
        the hit, the damage or your defense, as you choose.""",
    ),
    term(
        "Injuries",
        "You roll one when your vigour first falls below 0. It stays until it is crossed out.",
    ),
)
