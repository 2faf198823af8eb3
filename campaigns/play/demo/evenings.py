"""What happens on each evening of the sample campaign."""

from campaigns.play.demo.actor import Actor
from rules.table import Status
from sheets.models import Character


def _moment(referee: Actor, text: str, speaker: Actor | None = None) -> None:
    referee("star", entry=(speaker or referee)("note", text=text)["entry"])


def _open(referee: Actor, party: list[Actor], title: str) -> None:
    referee("start_session", title=title)
    for person in (referee, *party):
        person("attend")


def _close(referee: Actor) -> None:
    referee("write_recap", session=referee("end_session")["session"], published=True)


def the_road(referee: Actor, party: list[Actor], cards: list[str]) -> None:
    brannoc, wren, ysolde, harrow = party
    _moment(
        referee,
        "Sallow village went under the mere forty years ago, yet its bell still rings at dusk.",
    )
    wren.acts("check", 2, trait="coordination")
    referee("pass_time", amount=9, unit="hour")
    goblins = referee("add_foes", monster="goblin", count=3)["foes"]
    referee("start_fight")
    brannoc.fells(goblins[0])
    harrow.fells(goblins[1])
    brannoc.fells(goblins[2])
    referee("end_fight")
    referee("give_card", card=cards[0], character=brannoc.character)
    wren.acts("add_gold", amount=35)
    _moment(referee, "Goblins do not own lanterns like that. Somebody paid them with it.", ysolde)
    _close(referee)


def the_causeway(referee: Actor, party: list[Actor], cards: list[str]) -> None:
    brannoc, wren, ysolde, harrow = party
    _open(referee, party, "The causeway")
    referee("pass_time", amount=2, unit="day")
    _moment(
        referee,
        "The only way out to the belfry is a causeway, and something has built a nest on it.",
    )
    (ogre,) = referee("add_foes", monster="ogre", count=1)["foes"]
    referee("start_fight")
    while Character.objects.get(id=wren.character).status == Status.ALIVE:
        referee("damage", character=wren.character, amount=12, kind="attack")
    harrow.fells(ogre)
    referee("end_fight", 1)
    brannoc.acts("mark_goal", goal=brannoc.goal)
    referee("give_card", card=cards[1], character=ysolde.character)
    _moment(referee, "Next time, somebody else is the distraction.", wren)
    referee("rest_party")
    _close(referee)


def the_ferryman(referee: Actor, party: list[Actor]) -> None:
    brannoc, wren, ysolde, harrow = party
    _open(referee, party, "What the ferryman knew")
    secret = referee(
        "note", text="The ferryman opened the sluice himself, forty years ago.", secret=True
    )
    ysolde.acts("check", 1, 3, trait="brains")
    referee("reveal", entry=secret["entry"])
    hirelings = referee("add_foes", monster="bandit", count=4)["foes"]
    referee("start_fight")
    wren.fells(hirelings[0])
    brannoc.fells(hirelings[1])
    referee("end_fight")
    _moment(referee, "He rows us to the bell, or he swims there.", harrow)
    referee("note", text="The ferryman wears your brother’s ring.", to=brannoc.member.id)
    harrow.acts("add_gold", amount=60)
    referee("pass_time", amount=3, unit="day")
    referee("rest_party")
    _close(referee)


def the_bell_rope(referee: Actor, party: list[Actor]) -> None:
    brannoc, wren, _, harrow = party
    _open(referee, party, "Down the bell rope")
    referee(
        "note", text="Cold water to the knee. Three figures in choir robes turn toward the light."
    )
    foes = referee("add_foes", monster="drowned", count=3)["foes"]
    referee("start_fight", 6, 5, 4, 3, 2, 5, 4, 3, 1, 6, 4, 4, 2, 6, 5, 5, 3, 2, 1)
    referee("pass_turn", to=harrow.character)
    harrow.acts("attack", 5, 4, 6, 6, target=foes[0])
    harrow("pass_turn", to=foes[1])
    referee("attack", 5, 6, 4, 6, character=foes[1], target=wren.character)
    referee("pass_turn", to=foes[2])
    referee("attack", 6, 5, 5, 6, character=foes[2], target=brannoc.character)
    referee("pass_turn", to=brannoc.character)
    brannoc.acts("damage", amount=7, kind="attack")
