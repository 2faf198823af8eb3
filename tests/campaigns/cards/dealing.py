"""Two characters at a table, and short ways to deal them cards."""

from campaigns.cards.selectors.cards import visible_cards
from sheets.models import Card

BLADE = {"name": "Blade", "use": "attack"}


def boost(name, to, amount, shows="open", part="card", **more):
    boosts = [{"to": to, "amount": amount, **more}]
    return {"name": name, "shows": shows, "part": part, "boosts": boosts}


def curse(to, amount, **more):
    return boost("Bane", to, amount, "hidden", "curse", **more)


class Table:
    """Sam plays the hero and Noor the friend. In KIWF each has 3 in every trait and 4 hit dice."""

    def __init__(self, cast):
        self.referee, self.sam, self.noor = cast.referee, cast.player, cast.other
        rolled = {"faces": [3, 3, 3, 3]} if cast.campaign.game == "kiwf" else {}
        self.hero = self.sam.create("Brannoc", **rolled)
        self.friend = self.noor.create("Wren", **rolled)

    def write(self, *properties, kind="item", name="Sword", **design):
        design["properties"] = list(properties)
        return self.referee.do("create_card", kind=kind, name=name, design=design)["card"]

    def deal(self, *properties, **more):
        card = self.write(*properties, **more)
        self.referee.do("give_card", card=card, character=self.hero)
        return card

    def attuned(self, *properties, **more):
        card = self.deal(*properties, **more)
        self.sam.do("attune_card", card=card)
        return card

    def reveal(self, card, name, **more):
        what = property_ids(card).get(name, name)
        return self.referee.do("reveal_on_card", card=card, what=what, **more)

    def attack(self, faces, **more):
        return self.sam.do("attack", character=self.hero, faces=faces, **more)

    def foe(self, *hit_dice):
        (foe,) = self.referee.do("improvise_foes", name="Ogre", hit_dice=len(hit_dice))["foes"]
        self.referee.do("start_fight", characters=[foe], faces=hit_dice)
        return foe


def property_ids(card):
    return {one["name"]: one["id"] for one in Card.objects.get(id=card).design["properties"]}


def seen(person, card):
    return next((view for view in visible_cards(person.viewer) if view.id == card), None)


def names(person, card):
    return [one.name for one in seen(person, card).properties]


def labels(person, card):
    return [control.label for control in seen(person, card).controls]
