"""Cards in the open: shown, dropped, claimed, stashed, or taken from the dead."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.cards.commands.lookup import OnCard, own_card
from campaigns.cards.commands.transfer import move_card
from campaigns.cards.places import PLACE_NAMES, cards_in, lies_in
from campaigns.engine.command import Act, Done, command, said
from campaigns.engine.purses import purse_of
from campaigns.treasure.bodies import Body, bodies
from campaigns.treasure.commands.claims import card_lying_in
from campaigns.treasure.commands.party import in_the_party, refuse_onlookers
from campaigns.treasure.piles import PILES, pile_purse
from campaigns.treasure.settings import customs_of
from campaigns.treasure.shop import keep_shop, listing, stock
from rules.log import LogLine
from rules.moves import Args, Id, OnCharacter, Who
from rules.refusal import Forbidden, Refusal
from rules.words import counted, listed
from sheets.models import Card

Place = Literal["loot", "stash", "shop"]
_MOST_NAMED = 12


class Showing(OnCard):
    shown: bool = True


@command(Who.ANYONE, topic="cards")
def show_card(act: Act, args: Showing) -> Done:
    """Show the whole table the face of a card that you hold, until `shown` is false."""
    card = own_card(act, args.card)
    if card.shown == args.shown:
        raise Refusal(f"{card.name} is {'already' if card.shown else 'not'} on show.")
    act.ledger.set(card, shown=args.shown)
    if not args.shown:
        return said(f"{card.name} is put away.", card=card.id)
    who = "The referee" if act.member.referee else _owner(act, card)
    return said(f"{who} shows the table the {card.kind} {card.name}.", card=card.id)


class Putting(OnCard):
    place: Place


@command(Who.ANYONE, topic="cards")
def put_card(act: Act, args: Putting) -> Done:
    """Put a card that you hold in the `loot` or the `stash`. A referee may stock the `shop`."""
    card = own_card(act, args.card)
    if args.place == "shop" and not act.member.referee:
        raise Forbidden("Only the referee stocks the shop. You can sell to it while it is open.")
    return Done(_put(act, [card], args.place), {"card": card.id})


class PuttingMany(Args):
    cards: Annotated[tuple[Id, ...], Field(max_length=500)]
    place: Place


@command(Who.REFEREE, topic="cards")
def put_cards(act: Act, args: PuttingMany) -> Done:
    """Put several cards in the `loot`, the `stash` or the `shop` at once."""
    if not args.cards:
        raise Refusal("Tick at least one card.", field="cards")
    return Done(_put(act, [own_card(act, key) for key in dict.fromkeys(args.cards)], args.place))


def _put(act: Act, cards: list[Card], place: str) -> tuple[LogLine, ...]:
    where = PLACE_NAMES[place]
    there = stock(act.state) if place == Card.Place.SHOP else cards_in(act.state, place)
    if already := [card for card in cards if card in there]:
        raise Refusal(f"{already[0].name} is already in {where}.")
    if place == Card.Place.SHOP and not customs_of(act.state).shop.open:
        return _set_aside(act, cards)
    beats = [LogLine(f"{who} puts {c.name} in {where}.") for c in cards if (who := _owner(act, c))]
    if unheld := [card for card in cards if not _owner(act, card)]:
        beats.append(LogLine(f"{_things(unheld)} {'go' if unheld[1:] else 'goes'} into {where}."))
    for card in cards:
        move_card(act, card, holder=None, place=place)
    return tuple(beats)


def _set_aside(act: Act, cards: list[Card]) -> tuple[LogLine, ...]:
    """Players are told only of what they see go."""
    beats = []
    for card in cards:
        if owner := _owner(act, card):
            beats.append(LogLine(f"{owner} no longer has {card.name}."))
        elif (was := lies_in(act.state, card)) in PILES:
            beats.append(LogLine(f"{card.name} is gone from {PLACE_NAMES[was]}."))
    shop = listing(customs_of(act.state).shop, [*stock(act.state), *cards])
    keep_shop(act.ledger, act.state, shop)
    for card in cards:
        move_card(act, card, holder=None)
    return (*beats, LogLine(f"Set aside for the shop: {_things(cards)}.", secret=True))


class Claim(OnCharacter):
    card: Id


@command(Who.OWNER, topic="cards")
def claim_card(act: Act, args: Claim) -> Done:
    """Take a card from the loot pile or the stash."""
    taker = in_the_party(act, args.character)
    card = card_lying_in(act, args.card, PILES, gone="That card is not there to take.")
    text = f"{taker.name} takes {card.name} from {PLACE_NAMES[card.place]}."
    move_card(act, card, holder=taker)
    return said(text, card=card.id)


@command(Who.ANYONE, topic="cards")
def stash_loot(act: Act, args: Args) -> Done:
    """Sweep all that is left in the loot pile into the party stash."""
    refuse_onlookers(act)
    things, gold = _empty_the_pile(act, Card.Place.STASH)
    pile_purse(act.state, "stash").change(act.ledger, gold)
    return said(f"The party stashes the loot: {things}.")


@command(Who.REFEREE, topic="cards")
def leave_loot(act: Act, args: Args) -> Done:
    """Empty the loot pile. Its cards go back to the deck, and its gold is gone."""
    things, _ = _empty_the_pile(act, Card.Place.DECK)
    return said(f"The party leaves behind {things}.")


def _empty_the_pile(act: Act, place: str) -> tuple[str, int]:
    cards, pile = cards_in(act.state, Card.Place.LOOT), pile_purse(act.state, "loot")
    gold = pile.gold
    if not (cards or gold):
        raise Refusal("The loot pile is empty.")
    for card in cards:
        move_card(act, card, holder=None, place=place)
    pile.change(act.ledger, -gold)
    return _things(cards, gold), gold


class OnBodies(Args):
    body: Id | None = None


@command(Who.ANYONE, topic="cards")
def loot_dead(act: Act, args: OnBodies) -> Done:
    """Put a dead character's cards and gold in the loot pile. A referee may loot foes too.

    With no `body`, it is every fallen foe.
    """
    refuse_onlookers(act)
    beats = []
    for body in _bodies(act, args.body):
        dead = body.character
        things = _things(list(body.cards), dead.gold)
        for card in body.cards:
            move_card(act, card, holder=None, place=Card.Place.LOOT)
        purse_of(dead).pay(act.ledger, pile_purse(act.state, "loot"), dead.gold)
        whence = "" if dead.hidden else f" from {dead.name}’s body"
        beats.append(LogLine(f"Into the loot pile{whence}: {things}."))
    return Done(tuple(beats))


@command(Who.REFEREE)
def leave_dead(act: Act, args: OnBodies) -> Done:
    """Leave a fallen foe unsearched, or with no `body` all of them. Cards go back to the deck."""
    beats = []
    for body in _bodies(act, args.body):
        dead = body.character
        if not dead.foe:
            raise Refusal(f"{dead.name}’s things stay on their sheet until they are looted.")
        things = _things(list(body.cards), dead.gold)
        for card in body.cards:
            move_card(act, card, holder=None)
        purse_of(dead).change(act.ledger, -dead.gold)
        beats.append(LogLine(f"Left unfound on {dead.name}: {things}.", secret=True))
    return Done(tuple(beats))


def _bodies(act: Act, key: str | None) -> list[Body]:
    found = [
        body
        for body in bodies(act.state, foes=act.member.referee)
        if body.character.id == key or (key is None and body.character.foe)
    ]
    if not found:
        raise Refusal("There is nothing there to loot.", field="body")
    return found


def _owner(act: Act, card: Card) -> str:
    """The name of its holder, unless that is the referee's secret."""
    seat = act.state.holder_of(card)
    return seat.character.name if seat and not seat.character.foe else ""


def _things(cards: list[Card], gold: int = 0) -> str:
    names = [c.name for c in cards] if len(cards) <= _MOST_NAMED else [counted(len(cards), "card")]
    return listed([*names, *([f"{gold:,} gold"] if gold else [])])
