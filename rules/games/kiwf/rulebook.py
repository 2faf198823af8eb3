"""The rules page, in our own words."""

from rules.game import Chapter, Rule

CREDIT = (
    "Kill It With Fire! was published in 2011 and 2012 at killitwithfirerpg.blogspot.com. "
    "The wording here, the rulings and the starter pack are our own."
)


def _ruling(text: str) -> Rule:
    return Rule(text, "ruling")


def _option(text: str) -> Rule:
    return Rule(text, "option")


def _ours(text: str) -> Rule:
    return Rule(text, "ours")


_CHARACTERS = (
    Rule(
        "Roll a die apiece for Prowess, Brains, Body and Coordination. A trait holds five pips at "
        "most, so a 6 is written as 5 with a six mark, and so is any lasting gain beyond 5."
    ),
    _ruling("A mark belongs to the trait that earned it, and a trait can collect several."),
    _ruling("A lasting loss takes marks before pips, and never takes the last pip."),
    Rule("Magic and the like can lift a trait to 6 or higher for a while."),
    _ruling("Such passing changes leave your maximum of hit dice alone."),
    Rule(
        "You begin at level 1 with any race and any class. Your race sets your speed. Both give "
        "abilities, now and later, and some classes bring a trait. You and the referee are free "
        "to invent more abilities."
    ),
    Rule("Your hit dice (HD) number Body plus level, plus any that class levels grant."),
    Rule(
        "Each defense is 10 plus the hit dice you have right now plus a trait: Coordination for "
        "Dodge, Brains for Wits, Body for Toughness. Wounds therefore make you easier to hit. "
        "Your armor penalty comes off Dodge and off speed."
    ),
    _ruling("Speed stops at 0."),
    Rule("Give your character goals. Once they are met, find new ones or retire."),
    _option("Extra traits such as Luck can be rolled at any point, and are kept from then on."),
    _option(
        "A campaign can swap in a trait list of its own, naming the trait behind each defense, "
        "hit dice, melee, ranged attacks, surprise and initiative."
    ),
    _ruling(
        "Under such a list an ability that names Prowess, Brains, Body or Coordination uses the "
        "trait for melee, Wits, hit dice or ranged attacks. A trait not rolled yet, with nothing "
        "to stand in for it, counts as 3."
    ),
)
_CHECKS = (
    Rule("For anything but an attack, roll a die and hope for your trait or lower."),
    Rule(
        "Six marks, abilities, items and the referee’s goodwill add dice. Do not add them up: any "
        "one low enough passes. How many pass, and by how much, colours the story."
    ),
    Rule("With a trait of 6 or more and nobody opposing you, there is no need to roll."),
    Rule("Armor hampers surprise, initiative, and whatever else the referee says it does."),
    _ruling(
        "Its penalty is taken off the trait, and a trait brought to 0 fails. Other penalties "
        "never take away your last die."
    ),
    Rule(
        "In a contest everybody rolls as many dice as their trait has pips and counts those that "
        "pass. The highest count wins, and tied leaders go again."
    ),
    _ruling(
        "The trait as modified gives both the number of dice and the mark, and extra dice are "
        "added to the handful. A tie that rolling cannot break goes to the highest plain die."
    ),
    Rule(
        "The referee can ask one of you or all, forbid someone to try, make you wait before a "
        "second attempt, or want several passes for a long job."
    ),
    _ruling("For a long job the referee also says how many failures spoil it."),
)
_ATTACKS = (
    Rule(
        "Roll three dice and any bonus dice, then add the attack’s trait, your current hit dice "
        "and any flat bonus. In melee, take off your armor penalty. Reach the defense, which you "
        "are told, and you hit."
    ),
    _ruling(
        "An attack on several defenses has to reach them all. One on several targets is rolled "
        "for each. You always roll at least one die."
    ),
    Rule(
        "Three 1s miss regardless. Three 6s hit regardless, and let you choose a bonus result "
        "from your abilities and items. Roll both and neither counts."
    ),
    _ruling("More than three count as three. When they cancel, the total stands as usual."),
    Rule(
        "Anybody can attack Dodge in melee with Prowess, bare-handed if need be, or at range with "
        "Coordination. Damage is one die unless the ability says more, and bears its keywords."
    ),
    Rule(
        "You get a bonus die against someone who is in melee with another. Miss such a target at "
        "range, though, and your total is tried against one of its opponents, picked at random."
    ),
    _ruling("A shot lost to three 1s endangers nobody."),
    Rule("Drop a foe and you decide whether it is dead, senseless, disarmed or begging for mercy."),
)
_FIGHTS = (
    Rule(
        "The victim of a sudden first attack checks Brains, with a bonus die if they saw the "
        "weapon come out. If they fail, the attacker has a bonus die."
    ),
    Rule(
        "After that first attack, all who can act, traps included, roll as for a contest on "
        "Coordination or Brains. The highest roll opens the round, and ties go again."
    ),
    _ruling(
        "Only a die that passes can be the highest, and with none everybody rolls again. "
        "Initiative is rolled every round, on your better trait unless your sheet says otherwise."
    ),
    _option("Initiative can go to the most successes, like any contest."),
    _option(
        "Initiative can be rolled just once, with each round’s last actor naming the next opener."
    ),
    Rule("When you finish your turn, name someone who has not had theirs. All get one a round."),
    Rule(
        "A turn has room for two of these: an ability, a move, a minor action. Finishing off "
        "someone helpless takes all of it, as does guarding a fallen ally, whose attackers must "
        "then beat your defenses."
    ),
    _ruling(
        "A blow that beats the guard still lands on the fallen. You guard until your next turn, "
        "or until you attack or drop."
    ),
    Rule(
        "When an opponent in melee pulls away, or lowers their guard to shoot, drink or get up, "
        "you may strike at once with one die fewer. The cornered usually cannot pull away."
    ),
    Rule(
        "Being hit, or rolling three 1s, leaves an opening. Others in melee with that combatant "
        "can trade the turn they have not yet taken for one melee attack, now."
    ),
    _ruling(
        "There is no map. A melee attack puts two combatants in melee until one breaks away or "
        "drops. Chances to strike out of turn lapse when the turn passes."
    ),
    _ruling(
        "A hidden foe is in melee with nobody, and shows itself by attacking or being attacked."
    ),
)
_DAMAGE = (
    Rule(
        "Roll your hit dice when a fight begins, or when you are hurt outside one, and leave them "
        "on the table. Each face is a little pool of hit points."
    ),
    _option("Hit dice can start on their highest face instead."),
    _ruling(
        "Getting hurt outside a fight starts one without turns, which the referee ends as usual."
    ),
    Rule(
        "Damage turns your highest die down. If that takes it under 1 the die is gone, and the "
        "excess is wasted: no single helping of damage takes two dice."
    ),
    Rule(
        "Follow-up damage is a fresh helping, for whichever die is highest by then. Some effects "
        "take whole dice, and some depend on how many hit dice either side has."
    ),
    _ruling(
        "Whole dice go highest first. An ability’s effects count hit dice and armor dice as they "
        "were before the blow."
    ),
    Rule(
        "After a fight you lose temporary dice over your maximum and regain a die, subject to Body."
    ),
    _ruling(
        "That die must be one lost in this fight, must not bring you above Body, and does not "
        "come to the dying."
    ),
    _option("The die can come back always, or as many can as your Body."),
    Rule("Fighting again within five minutes is the same fight, with all dice as they lie."),
    _ruling(
        "So ending a fight means that five quiet minutes pass, with recovery, survival checks and "
        "repairs. A lull merely pauses it, and so does the end of an evening."
    ),
    Rule("Rest for eight hours and every hit die returns."),
    _ours("Companions who rest or repair one after another share the same stretch of the clock."),
)
_DYING = (
    Rule(
        "With no hit dice a foe is out. You are dying instead: you can still act, and can be "
        "healed, but one more hit is the end, bar your last words."
    ),
    _ruling(
        "That hit has to be a new attack or hazard, and has to get through your armor. The rest "
        "of the blow that felled you does not count. An effect that kills outright skips dying."
    ),
    _option("The hit can be rolled on the campaign’s Dying hits table instead."),
    Rule("Still dying when the fight ends? Pass a Body check to get a hit die. Poison lingers."),
    _ruling("Fail it and you die."),
    Rule("The dead keep their sheets, to be looted or brought back."),
    _ruling("The revived return with one hit die and no conditions."),
)
_ARMOR = (
    Rule("Armor is some number of dice, all showing the same pips. Wear several pieces for more."),
    _ruling(
        "Each piece’s dice keep its own pips. Add up the pips of the pieces you wear for your "
        "armor penalty, which stays the same however many dice are spent."
    ),
    Rule(
        "An attack’s first damage costs you an armor die and is lessened by its pips. Its "
        "follow-up ignores armor."
    ),
    _ruling("Your highest armor die goes first, unless you choose another."),
    Rule("Five minutes’ work repairs them all."),
    Rule(
        "Swarms and hazards need no roll and cost no armor die, but your armor’s pips still come "
        "off their damage. Some effects grow with your armor dice."
    ),
    _ruling("Where pips matter, the highest piece counts unless the referee names another."),
)
_CARDS = (
    Rule("Gold is the only coin, and the greater the danger, the richer the find."),
    _option("Treasure has weight. Too much of it comes off speed, unless hirelings carry it."),
    Rule(
        "Magic items come as cards. A few minutes with one in your hands shows you most of what "
        "it does and wakes it. Once it has left them, it sleeps until you hold it again."
    ),
    _ruling(
        "What is plain to see on an item works at once, and so does a curse. In a fight only the "
        "referee can grant the time to attune."
    ),
    Rule(
        "A cursed item passes for an ordinary one, and may claim powers that it lacks. Someone of "
        "a fitting class who passes a Brains check learns the cure. Once cured, the item is "
        "destroyed, useful or merely valuable."
    ),
    _ruling(
        "You roll the dice and see the sums that you believe in, and the truth decides. Three 1s "
        "or 6s on the table stand. Each character can study an item once a day."
    ),
    Rule(
        "A ritual is a card too, found or taught, and kept in some medium. Whoever knows it and "
        "meets its requirements can perform it. It may come to light in stages."
    ),
    _ruling(
        "A ritual uses up its materials even if a check fails. Whoever holds its card knows it "
        "only while they do; whoever is taught it, or uncovers it, knows it for good."
    ),
)
_ADVANCEMENT = (
    Rule(
        "A major quest is followed by 1d6 months of downtime for the whole group. Everyone who "
        "lived gains a level, a hit die and any one ability from their class’s list."
    ),
    Rule("Certain class levels also give a permanent attack die, hit die or damage die."),
    Rule(
        "If you meet its prerequisites and the referee agrees, take another class’s ability. "
        "What that class gets at level 1 needs a special exception."
    ),
    _option("Classes can have hit dice of different sizes."),
    _option("Classes can have damage dice of different sizes."),
)
_AT_THE_TABLE = (
    _ruling(
        "Monsters are built like characters, except that their hit dice are simply given and any "
        "defense can be a fixed number. Their dice lie in the open; their abilities do not."
    ),
    _ruling(
        "A condition that lasts some rounds starts counting with the next. One that hurts does so "
        "as each round opens, past armor. The same condition twice does not add up."
    ),
    _ours(
        "The races, classes, abilities, arms, monsters, fights and Dying hits that a campaign "
        "starts with are our invention, and the referee can change any of them."
    ),
    _ours("The referee can correct anything, and the log shows it. A roll is never altered."),
)

CHAPTERS = (
    Chapter("Characters", _CHARACTERS),
    Chapter("Checks: roll low", _CHECKS),
    Chapter("Attacks: roll high", _ATTACKS),
    Chapter("The flow of a fight", _FIGHTS),
    Chapter("Hit dice and damage", _DAMAGE),
    Chapter("Dying", _DYING),
    Chapter("Armor", _ARMOR),
    Chapter("Treasure, items and rituals", _CARDS),
    Chapter("Advancement", _ADVANCEMENT),
    Chapter("Monsters, conditions and the starter pack", _AT_THE_TABLE),
)
