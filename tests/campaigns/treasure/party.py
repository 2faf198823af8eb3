"""The cast with a character for each player, and short ways to look at their treasure."""

from campaigns.cards.selectors.cards import cards_held_by
from campaigns.cards.selectors.holders import histories
from campaigns.treasure.selectors.gold_ledger import gold_ledger
from campaigns.treasure.selectors.loot import loot_pile, stash
from sheets.models import Card


class Party:
    def __init__(self, cast, **sheet):
        self.referee, self.sam, self.noor = cast.referee, cast.player, cast.other
        self.brannoc = self.sam.create("Brannoc", **sheet)
        self.wren = self.noor.create("Wren", **sheet)

    def card(self, name, *, to=None, kind="item", text="", secret="", **columns):
        """`to` is a character or a place."""
        card = self.referee.do("create_card", kind=kind, name=name, text=text, secret=secret)[
            "card"
        ]
        Card.objects.filter(id=card).update(**columns)
        if to in ("loot", "stash", "shop"):
            self.referee.do("put_card", card=card, place=to)
        elif to:
            self.referee.do("give_card", card=card, character=to)
        return card

    def gold(self):
        """In Brannoc's purse, Wren's, the loot pile and the stash."""
        return [account.gold for account in gold_ledger(self.referee.viewer).accounts]

    def hand(self, character):
        return [card.name for card in cards_held_by(self.referee.viewer, character)]

    def loot(self):
        return _names_in(loot_pile(self.sam.viewer))

    def stash(self):
        return _names_in(stash(self.sam.viewer))

    def foe(self, **args):
        before = set(self.referee.viewer.table.creatures)
        self.referee.do("add_foes", monster="goblin", count=1, **args)
        (foe,) = set(self.referee.viewer.table.creatures) - before
        return foe


def _names_in(pile):
    return [card.name for card in pile.cards] if pile else []


def history(person, card):
    found = {one.id: one for one in histories(person.viewer)}
    return [step.where for step in found[card].steps] if card in found else None


def ledger(person, *args):
    """Oldest first."""
    lines = gold_ledger(person.viewer, *args).lines[::-1]
    return [[(p.account, p.amount, p.balance) for p in line.postings] for line in lines]
