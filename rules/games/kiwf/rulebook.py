"""The rules page, in our own words."""

from functools import partial

from rules.game import chapter

CREDIT = (
    "Kill It With Fire! was published in 2011 and 2012 at killitwithfirerpg.blogspot.com. "
    "The wording here, the rulings and the starter pack are our own."
)

_chapter = partial(chapter, unmarked="published")

CHAPTERS = (
    _chapter(
        "Characters",
        """Roll a die apiece for Prowess, Brains, Body and Coordination. A trait holds five pips at
        most, so a 6 is written as 5 with a six mark, and so is any lasting gain beyond 5.""",
        "Ruling: A mark belongs to the trait that earned it, and a trait can collect several.",
        "Ruling: A lasting loss takes marks before pips, and never takes the last pip.",
        "Magic and the like can lift a trait to 6 or higher for a while.",
        "Ruling: Such passing changes leave your maximum of hit dice alone.",
        """You begin at level 1 with any race and any class. Your race sets your speed. Both give
        abilities, now and later, and some classes bring a trait. You and the referee are free to
        invent more abilities.""",
        "Your hit dice (HD) number Body plus level, plus any that class levels grant.",
        """Each defense is 10 plus the hit dice you have right now plus a trait: Coordination for
        Dodge, Brains for Wits, Body for Toughness. Wounds therefore make you easier to hit. Your
        armor penalty comes off Dodge and off speed.""",
        "Ruling: Speed stops at 0.",
        "Give your character goals. Once they are met, find new ones or retire.",
        "Option: Extra traits such as Luck can be rolled at any point, and are kept from then on.",
        """Option: A campaign can swap in a trait list of its own, naming the trait behind each
        defense, hit dice, melee, ranged attacks, surprise and initiative.""",
        """Ruling: Under such a list an ability that names Prowess, Brains, Body or Coordination
        uses the trait for melee, Wits, hit dice or ranged attacks. A trait not rolled yet, with
        nothing to stand in for it, counts as 3.""",
    ),
    _chapter(
        "Checks: roll low",
        "For anything but an attack, roll a die and hope for your trait or lower.",
        """Six marks, abilities, items and the referee’s goodwill add dice. Do not add them up: any
        one low enough passes. How many pass, and by how much, colours the story.""",
        "With a trait of 6 or more and nobody opposing you, there is no need to roll.",
        "Armor hampers surprise, initiative, and whatever else the referee says it does.",
        """Ruling: Its penalty is taken off the trait, and a trait brought to 0 fails. Other
        penalties never take away your last die.""",
        """In a contest everybody rolls as many dice as their trait has pips and counts those that
        pass. The highest count wins, and tied leaders go again.""",
        """Ruling: The trait as modified gives both the number of dice and the mark, and extra dice
        are added to the handful. A tie that rolling cannot break goes to the highest plain die.""",
        """The referee can ask one of you or all, forbid someone to try, make you wait before a
        second attempt, or want several passes for a long job.""",
        "Ruling: For a long job the referee also says how many failures spoil it.",
    ),
    _chapter(
        "Attacks: roll high",
        """Roll three dice and any bonus dice, then add the attack’s trait, your current hit dice
        and any flat bonus. In melee, take off your armor penalty. Reach the defense, which you are
        told, and you hit.""",
        """Ruling: An attack on several defenses has to reach them all. One on several targets is
        rolled for each. You always roll at least one die.""",
        """Three 1s miss regardless. Three 6s hit regardless, and let you choose a bonus result from
        your abilities and items. Roll both and neither counts.""",
        "Ruling: More than three count as three. When they cancel, the total stands as usual.",
        """Anybody can attack Dodge in melee with Prowess, bare-handed if need be, or at range with
        Coordination. Damage is one die unless the ability says more, and bears its keywords.""",
        """You get a bonus die against someone who is in melee with another. Miss such a target at
        range, though, and your total is tried against one of its opponents, picked at random.""",
        "Ruling: A shot lost to three 1s endangers nobody.",
        "Drop a foe and you decide whether it is dead, senseless, disarmed or begging for mercy.",
    ),
    _chapter(
        "The flow of a fight",
        """The victim of a sudden first attack checks Brains, with a bonus die if they saw the
        weapon come out. If they fail, the attacker has a bonus die.""",
        """After that first attack, all who can act, traps included, roll as for a contest on
        Coordination or Brains. The highest roll opens the round, and ties go again.""",
        """Ruling: Only a die that passes can be the highest, and with none everybody rolls again.
        Initiative is rolled every round, on your better trait unless your sheet says otherwise.""",
        "Option: Initiative can go to the most successes, like any contest.",
        """Option: Initiative can be rolled just once, with each round’s last actor naming the next
        opener.""",
        "When you finish your turn, name someone who has not had theirs. All get one a round.",
        """A turn has room for two of these: an ability, a move, a minor action. Finishing off
        someone helpless takes all of it, as does guarding a fallen ally, whose attackers must then
        beat your defenses.""",
        """Ruling: A blow that beats the guard still lands on the fallen. You guard until your next
        turn, or until you attack or drop.""",
        """When an opponent in melee pulls away, or lowers their guard to shoot, drink or get up,
        you may strike at once with one die fewer. The cornered usually cannot pull away.""",
        """Being hit, or rolling three 1s, leaves an opening. Others in melee with that combatant
        can trade the turn they have not yet taken for one melee attack, now.""",
        """Ruling: There is no map. A melee attack puts two combatants in melee until one breaks
        away or drops. Chances to strike out of turn lapse when the turn passes.""",
        """Ruling: A hidden foe is in melee with nobody, and shows itself by attacking or being
        attacked.""",
    ),
    _chapter(
        "Hit dice and damage",
        """Roll your hit dice when a fight begins, or when you are hurt outside one, and leave them
        on the table. Each face is a little pool of hit points.""",
        "Option: Hit dice can start on their highest face instead.",
        """Ruling: Getting hurt outside a fight starts one without turns, which the referee ends as
        usual.""",
        """Damage turns your highest die down. If that takes it under 1 the die is gone, and the
        excess is wasted: no single helping of damage takes two dice.""",
        """Follow-up damage is a fresh helping, for whichever die is highest by then. Some effects
        take whole dice, and some depend on how many hit dice either side has.""",
        """Ruling: Whole dice go highest first. An ability’s effects count hit dice and armor dice
        as they were before the blow.""",
        """After a fight you lose temporary dice over your maximum and regain a die, subject to
        Body.""",
        """Ruling: That die must be one lost in this fight, must not bring you above Body, and does
        not come to the dying.""",
        "Option: The die can come back always, or as many can as your Body.",
        "Fighting again within five minutes is the same fight, with all dice as they lie.",
        """Ruling: So ending a fight means that five quiet minutes pass, with recovery, survival
        checks and repairs. A lull merely pauses it, and so does the end of an evening.""",
        "Rest for eight hours and every hit die returns.",
        """Ours: Companions who rest or repair one after another share the same stretch of the
        clock.""",
    ),
    _chapter(
        "Dying",
        """With no hit dice a foe is out. You are dying instead: you can still act, and can be
        healed, but one more hit is the end, bar your last words.""",
        """Ruling: That hit has to be a new attack or hazard, and has to get through your armor. The
        rest of the blow that felled you does not count. An effect that kills outright skips
        dying.""",
        "Option: The hit can be rolled on the campaign’s Dying hits table instead.",
        "Still dying when the fight ends? Pass a Body check to get a hit die. Poison lingers.",
        "Ruling: Fail it and you die.",
        "The dead keep their sheets, to be looted or brought back.",
        "Ruling: The revived return with one hit die and no conditions.",
    ),
    _chapter(
        "Armor",
        "Armor is some number of dice, all showing the same pips. Wear several pieces for more.",
        """Ruling: Each piece’s dice keep its own pips. Add up the pips of the pieces you wear for
        your armor penalty, which stays the same however many dice are spent.""",
        """An attack’s first damage costs you an armor die and is lessened by its pips. Its
        follow-up ignores armor.""",
        "Ruling: Your highest armor die goes first, unless you choose another.",
        "Five minutes’ work repairs them all.",
        """Swarms and hazards need no roll and cost no armor die, but your armor’s pips still come
        off their damage. Some effects grow with your armor dice.""",
        "Ruling: Where pips matter, the highest piece counts unless the referee names another.",
    ),
    _chapter(
        "Treasure, items and rituals",
        "Gold is the only coin, and the greater the danger, the richer the find.",
        "Option: Treasure has weight. Too much of it comes off speed, unless hirelings carry it.",
        """Magic items come as cards. A few minutes with one in your hands shows you most of what it
        does and wakes it. Once it has left them, it sleeps until you hold it again.""",
        """Ruling: What is plain to see on an item works at once, and so does a curse. In a fight
        only the referee can grant the time to attune.""",
        """A cursed item passes for an ordinary one, and may claim powers that it lacks. Someone of
        a fitting class who passes a Brains check learns the cure. Once cured, the item is
        destroyed, useful or merely valuable.""",
        """Ruling: You roll the dice and see the sums that you believe in, and the truth decides.
        Three 1s or 6s on the table stand. Each character can study an item once a day.""",
        """A ritual is a card too, found or taught, and kept in some medium. Whoever knows it and
        meets its requirements can perform it. It may come to light in stages.""",
        """Ruling: A ritual uses up its materials even if a check fails. Whoever holds its card
        knows it only while they do; whoever is taught it, or uncovers it, knows it for good.""",
    ),
    _chapter(
        "Advancement",
        """A major quest is followed by 1d6 months of downtime for the whole group. Everyone who
        lived gains a level, a hit die and any one ability from their class’s list.""",
        "Certain class levels also give a permanent attack die, hit die or damage die.",
        """If you meet its prerequisites and the referee agrees, take another class’s ability. What
        that class gets at level 1 needs a special exception.""",
        "Option: Classes can have hit dice of different sizes.",
        "Option: Classes can have damage dice of different sizes.",
    ),
    _chapter(
        "Monsters, conditions and the starter pack",
        """Ruling: Monsters are built like characters, except that their hit dice are simply given
        and any defense can be a fixed number. Their dice lie in the open; their abilities do
        not.""",
        """Ruling: A condition that lasts some rounds starts counting with the next. One that hurts
        does so as each round opens, past armor. The same condition twice does not add up.""",
        """Ours: The races, classes, abilities, arms, monsters, fights and Dying hits that a
        campaign starts with are our invention, and the referee can change any of them.""",
        "Ours: The referee can correct anything, and the log shows it. A roll is never altered.",
    ),
)
