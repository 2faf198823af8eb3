"""The table that is measured: a referee and five players against four foes, in a second session."""

from dataclasses import dataclass

from campaigns.accounts.commands.membership import open_campaign
from campaigns.accounts.users import make_guest
from campaigns.play.demo import Actor

# KIWF, and one of the light games.
GAMES = ("kiwf", "tiny-dungeon")
_PARTY = (
    ("Brannoc", "dwarf", "soldier", (6, 2, 4, 3)),
    ("Wren", "halfling", "rogue", (2, 4, 3, 5)),
    ("Ysolde", "elf", "wizard", (1, 6, 3, 4)),
    ("Harrow", "cinderkin", "templar", (4, 3, 5, 2)),
    ("Pell", "human", "soldier", (5, 3, 4, 3)),
)


@dataclass
class Fight:
    referee: Actor
    players: list[Actor]

    @property
    def campaign(self):
        return self.referee.member.campaign


def set_up_fight(game="kiwf"):
    referee = Actor(open_campaign(make_guest("Referee"), name="The Salt Road", game=game))
    referee("start_session")
    players = []
    for name, race, calling, faces in _PARTY:
        player = referee.invites(f"{name}’s player")
        if game == "kiwf":
            origins = {"race": race, "character_class": calling}
            made = player("create_character", *faces, name=name, kit=True, **origins)
        else:
            made = player("create_character", name=name)
        player.character = made["character"]
        player.acts("add_goal", text="Reach the coast alive")
        players.append(player)
    for at, holder in enumerate([*players, *players, None, None, None, None]):
        card = referee(
            "create_card",
            kind="item" if at % 3 else "ritual",
            name=f"Relic {at}",
            text="Green with age, and always wet. It fits no door that you have found.",
            secret="It opens the crypt.",
        )["card"]
        if holder:
            referee("give_card", card=card, character=holder.character)
    referee("write_page", name="Saltmarsh", kind="place", text="A village on stilts.")
    referee("end_session")
    referee("start_session")
    for player in players:
        player("attend")
    if game == "kiwf":
        referee("add_foes", monster="drowned", count=4)
        referee("start_fight")
        referee("pass_turn", to=players[0].character)
    else:
        for number in range(1, 5):
            referee("add_foe", name=f"Drowned {number}")
    # For the evening's undo to take back.
    for player in players:
        player.acts("add_condition" if game == "kiwf" else "add_trait", name="Soaked")
    return Fight(referee, players)
