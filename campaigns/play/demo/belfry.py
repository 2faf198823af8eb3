"""The Drowned Belfry: three evenings in the log, and a fourth stopped in mid-fight."""

from campaigns.models import Member
from campaigns.play.demo import evenings
from campaigns.play.demo.actor import Actor

NAME = "The Drowned Belfry"
GAME = "kiwf"

# Player, character, race, class, trait dice, goal.
_PARTY = (
    ("Sam", "Brannoc", "dwarf", "soldier", (6, 2, 4, 3), "Find his brother’s hammer"),
    ("Noor", "Wren", "halfling", "rogue", (2, 4, 3, 5), "Steal the bell’s silver clapper"),
    ("Ida", "Ysolde", "elf", "wizard", (1, 6, 3, 4), "Learn who rings the bell under water"),
    ("Teo", "Harrow", "cinderkin", "templar", (4, 3, 5, 2), "Lay the drowned choir to rest"),
)
# Kind, name, face, secret side.
_CARDS = (
    (
        "item",
        "Lantern of Ash",
        "Burns without oil, with a cold grey flame. Its light shows footprints up to a day old.",
        "The dead see it from a mile away, and walk toward it.",
    ),
    (
        "ritual",
        "Still the Water",
        "Speak the name of a drowned person over a bowl of rain. For an hour, water within a "
        "stone’s throw lies flat enough to walk on.",
        "Whoever was named hears it.",
    ),
    (
        "item",
        "The Sexton’s Key",
        "Green with age, and always wet. It fits no door that you have found.",
        "Opens the crypt under the bell. Turning it lets the lake in.",
    ),
    (
        "ritual",
        "The Thirteenth Toll",
        "Ring any bell thirteen times at midnight. One of the dead must answer one question.",
        "It may ask one in return, and the ringer cannot lie.",
    ),
)
# Kind, name, text, the referee's part.
_PAGES = (
    (
        "place",
        "Sallow Mere",
        "A lake where a village used to be. Only the belfry stands above the water, and "
        "[[The ferryman]] alone will go near it.",
        "The crypt is dry. [[The Sexton’s Key]] opens it.",
    ),
    (
        "person",
        "The ferryman",
        "Old, deaf when it suits him, and afraid of [[Brannoc]]. He opened the sluice that "
        "drowned [[Sallow Mere|Sallow]].",
        "He did it to keep the choir from finishing their song.",
    ),
    (
        "quest",
        "Silence the bell",
        "Find out who rings it, under [[Sallow Mere]], and stop them.",
        "",
    ),
)


def play(member: Member) -> None:
    referee = Actor(member)
    cards = [
        referee("create_card", kind=kind, name=name, text=text, secret=secret)["card"]
        for kind, name, text, secret in _CARDS
    ]
    referee("start_session", title="The road to Sallow Mere")
    party = []
    for player_name, name, race, class_name, faces, goal in _PARTY:
        player = referee.invites(player_name)
        made = player(
            "create_character", *faces, name=name, race=race, character_class=class_name, kit=True
        )
        player.character = made["character"]
        player.goal = player.acts("add_goal", text=goal)["goal"]
        party.append(player)
    evenings.the_road(referee, party, cards)
    evenings.the_causeway(referee, party, cards)
    evenings.the_ferryman(referee, party)
    for kind, name, text, secret in _PAGES:
        referee("write_page", kind=kind, name=name, text=text, secret=secret)
    evenings.the_bell_rope(referee, party)
