"""The sample campaign: three sessions in the log, and a fourth in the starter adventure.

It is played by ordinary commands, so it is only ever what play could make.
"""

from datetime import timedelta
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.accounts.commands.membership import join, open_campaign
from campaigns.accounts.users import DEMO, make_guest
from campaigns.adventures.models import Adventure
from campaigns.engine.execution import execute_command
from campaigns.models import Account, Campaign, Member
from rules.table import Status
from sheets.models import Character

_NAME = "The Drowned Belfry"
_GAME = "kiwf"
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


class Actor:
    """Someone at the sample table. A command takes the faces given, and rolls the rest."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.character = ""
        self.goal = ""

    def __call__(self, command: str, /, *faces: int, **args: object) -> Any:
        request = {"command": command, **args}
        entry = execute_command(self.member, request, generator=_LoadedDice(faces)).entry
        return {**entry.answer, "entry": entry.id} if entry else {}

    def acts(self, command: str, /, *faces: int, **args: object) -> Any:
        return self(command, *faces, character=self.character, **args)

    def fells(self, foe: str) -> None:
        """Attack until the foe is down, whatever armor and dice the bestiary gives it."""
        while Character.objects.get(id=foe).status == Status.ALIVE:
            self.acts("attack", 6, 5, 6, 5, 5, 5, target=foe)

    def invites(self, name: str) -> "Actor":
        return Actor(join(self.member.campaign, make_guest(name), name=name))


class _LoadedDice(Random):
    def __init__(self, faces: tuple[int, ...]) -> None:
        super().__init__(sum(faces))
        self._faces = list(faces)

    def randint(self, a: int, b: int) -> int:
        return min(b, self._faces.pop(0)) if self._faces else super().randint(a, b)


@transaction.atomic
def demo_members(co_referee: Account | None = None) -> dict[str, Member]:
    """The sample campaign's referee and one of its players. It is made only once."""
    made = Member.objects.filter(account__handle=DEMO, founder=True, campaign__removed_at=None)
    referee = made.order_by("created_at").first()
    if referee is None:
        account = Account.objects.filter(handle=DEMO).first() or make_guest("Referee")
        account.handle, account.may_referee = DEMO, True
        account.save()
        referee = open_campaign(account, name=_NAME, game=_GAME)
        host = _seat(referee, co_referee)
        _play_the_belfry(referee)
        if host:
            # Or the last recap would cover the fight on their first screen.
            host("attend")
    _seat(referee, co_referee)
    players = referee.campaign.members.filter(referee=False, removed=False).order_by("created_at")
    return dict(zip(("Referee", "Player"), (referee, *players), strict=False))


def _seat(referee: Member, account: Account | None) -> Actor | None:
    """None if there is nobody new to seat."""
    campaign = Campaign.objects.get(id=referee.campaign_id)
    if account is None or campaign.members.filter(account=account).exists():
        return None
    host = join(campaign, account, name="Host")
    Actor(referee)("set_role", member=host.id, referee=True)
    return Actor(host)


def _play_the_belfry(member: Member) -> None:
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
    _the_road(referee, party, cards)
    _the_causeway(referee, party, cards)
    _the_ferryman(referee, party)
    for kind, name, text, secret in _PAGES:
        referee("write_page", kind=kind, name=name, text=text, secret=secret)
    _the_next_date(referee, party)
    _the_bell_rope(referee, party)


def _moment(referee: Actor, text: str, speaker: Actor | None = None) -> None:
    referee("star", entry=(speaker or referee)("note", text=text)["entry"])


def _open(referee: Actor, party: list[Actor], title: str) -> None:
    referee("start_session", title=title)
    for person in (referee, *party):
        person("attend")


def _close(referee: Actor) -> None:
    referee("write_recap", session=referee("end_session")["session"], published=True)


def _the_road(referee: Actor, party: list[Actor], cards: list[str]) -> None:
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


def _the_causeway(referee: Actor, party: list[Actor], cards: list[str]) -> None:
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


def _the_ferryman(referee: Actor, party: list[Actor]) -> None:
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


def _the_next_date(referee: Actor, party: list[Actor]) -> None:
    evening = timezone.now().replace(hour=19, minute=0)
    starts = [evening + timedelta(days=days) for days in (7, 8)]
    first, second = referee("plan_session", starts=starts, place="At Noor’s")["dates"]
    for player, answer in zip(party[1:], ("yes", "yes", "maybe"), strict=True):
        player("answer_date", date=first, answer=answer)
    party[1]("answer_date", date=second, answer="no")


def _down_to_the_nave(referee: Actor, scout: Actor) -> None:
    """The first four places of the starter adventure."""
    adventure = Adventure.objects.get(id=referee("add_starter_adventure")["adventure"])
    for tracker in adventure.campaign.trackers.order_by("created_at"):
        referee("start_tracker", tracker=tracker.id)
    places = [part["id"] for part in adventure.outline if part.get("is_place")]
    for place in places[:3]:
        referee("enter_place", place=place, show=True)
    referee("pass_time", amount=15)
    referee("fill_tracker", tracker=adventure.campaign.trackers.get(kind="clock").id)
    scout("add_pin", map=adventure.maps.get().id, x=0.51, y=0.42, text="The candle leans this way")
    referee("enter_place", place=places[3], show=True)
    referee("put_away")


def _the_bell_rope(referee: Actor, party: list[Actor]) -> None:
    brannoc, wren, _, harrow = party
    _open(referee, party, "Down the bell rope")
    _down_to_the_nave(referee, wren)
    chorister = referee.member.campaign.library.get(data__name="Drowned chorister").key
    foes = referee("add_foes", monster=chorister, count=3)["foes"]
    referee("start_fight", 6, 5, 4, 3, 2, 5, 4, 3, 1, 6, 4, 4, 2, 6, 5, 5, 3, 2, 1)
    referee("pass_turn", to=harrow.character)
    harrow.acts("attack", 5, 4, 6, 6, target=foes[0])
    harrow("pass_turn", to=foes[1])
    referee("attack", 5, 6, 4, 6, character=foes[1], target=wren.character)
    referee("pass_turn", to=foes[2])
    referee("attack", 6, 5, 5, 6, character=foes[2], target=brannoc.character)
    referee("pass_turn", to=brannoc.character)
    brannoc.acts("damage", amount=7, kind="attack")
