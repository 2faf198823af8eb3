"""The terms that a sheet explains, in our own words. A newcomer is shown the first four."""

from rules.glossary import term

TERMS = (
    term(
        "Hit dice|hit die",
        """They are your life: you roll them when a fight starts, and damage turns the highest one
        down until it is lost. With none left you are dying.""",
    ),
    term(
        "Armor dice|armor die",
        """Each attack that hits you spends one, and its pips come off the damage. Five quiet
        minutes restore them.""",
    ),
    term(
        "Check|checks",
        """To try anything but an attack, roll a die and hope for your trait or lower. Any extra
        dice are further chances, and are never added up.""",
    ),
    term(
        "Attack total|attack roll",
        """Roll three dice, and add a trait and the number of hit dice that you have now. You hit
        if that reaches the target’s defense.""",
    ),
    term(
        "Dying",
        """You have no hit dice but can still act, and the next hit past your armor can kill you.
        If nobody has healed you when the fight ends, you must pass a check to live.""",
    ),
    term(
        "Dodge",
        """An attack with a weapon must reach this to hit you. It is 10 plus your hit dice plus a
        trait, usually Coordination, less your armor penalty.""",
    ),
    term(
        "Wits",
        """A trick or a spell aimed at your mind must reach this. It is 10 plus your hit dice plus a
        trait, usually Brains.""",
    ),
    term(
        "Toughness",
        """Poison and other attacks on your body must reach this. It is 10 plus your hit dice plus a
        trait, usually Body.""",
    ),
    term(
        "Defense|defenses",
        """An attack must reach your Dodge, Wits or Toughness to hit. All three fall as you lose hit
        dice.""",
    ),
    term(
        "Speed",
        "It is how many feet one move takes you. Your race sets it, and armor slows you down.",
    ),
    term(
        "Armor penalty",
        """It is the pips of each piece that you wear, added up. It comes off your Dodge, your speed
        and your melee attacks, even once the armor dice are spent.""",
    ),
    term(
        "Six mark|six marks",
        """A trait stops at five pips, so a 6 is written as 5 with a mark. Each mark gives its
        checks one more die.""",
    ),
    term(
        "Three 6s",
        """An attack that shows three 6s hits whatever its total. You also pick a bonus result, if
        an ability or an item offers one.""",
    ),
    term(
        "Bonus die|bonus dice",
        """It is one more die in an attack roll, added to the rest. You get one against a foe who is
        surprised, or is in melee with someone else.""",
    ),
    term(
        "Follow-up",
        """It is more damage from the same blow. It ignores armor, and falls on whichever hit die is
        highest by then.""",
    ),
    term(
        "Melee",
        """A close attack puts two fighters in melee until one breaks away or drops. Whoever pulls
        away gives the other a free blow.""",
    ),
    term(
        "Opening",
        """A fighter who is hit, or rolls three 1s, leaves one. Anyone else in melee with them may
        attack at once, in place of a turn still to come.""",
    ),
    term(
        "Minor action",
        """It is something quick, such as drawing a blade or opening a door. Just tell the table,
        since it needs no button.""",
    ),
    term(
        "Contest",
        """Each side rolls as many dice as its trait has pips, and counts those at or under the
        trait. The highest count wins.""",
    ),
    term(
        "Initiative",
        """It is rolled to find who opens a round. After that, whoever ends a turn names who goes
        next.""",
    ),
    term(
        "Abilities",
        """They are what your race, class and levels let you do. Some are always on and are counted
        for you, and the rest have a Use button.""",
    ),
    term(
        "Conditions",
        """They are passing states, such as poisoned or blessed. Your rolls allow for each one until
        it ends.""",
    ),
)
