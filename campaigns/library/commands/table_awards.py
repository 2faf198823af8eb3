"""Finding the cards that a roll names, and handing out what it yields."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.cards.commands.transfer import copy_card
from campaigns.cards.places import lies_in
from campaigns.cards.selectors.undealt import undealt
from campaigns.engine.command import CommandContext
from campaigns.engine.deck import cards_of
from campaigns.treasure.bodies import bodies
from campaigns.treasure.commands.awards import deal, give_gold
from rules.log import LogLine
from rules.random_tables.roller import FoundCard, TableResult
from rules.random_tables.table import name_key
from rules.words import listed
from sheets.models import Card

_ANY = {"any item": Card.Kind.ITEM, "any ritual": Card.Kind.RITUAL}


@dataclass
class Dealer:
    """A card that a result names is copied. One drawn blind leaves the deck, so it stays rare."""

    ctx: CommandContext
    drawn: set[str] = field(default_factory=set)

    def draw(self, name: str) -> FoundCard | None:
        state, wanted = self.ctx.state, name_key(name)
        if wanted in _ANY:
            # What lies on a fallen foe waits in the deck, spoken for.
            planted = (card.id for body in bodies(state, foes=True) for card in body.cards)
            free = undealt(state).filter(kind=_ANY[wanted]).exclude(id__in={*self.drawn, *planted})
            if not (fitting := list(free.reverse().values_list("name", "id"))):
                return None
            called, key = self.ctx.dice.pick(fitting)
            self.drawn.add(key)
            return FoundCard(called, key)
        named = [state.cards[key] for key in self._by_name.get(wanted, ())]
        named.sort(key=lambda card: lies_in(state, card) != Card.Place.DECK)
        return FoundCard(named[0].name, named[0].id) if named else FoundCard(name)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        keys = defaultdict(list)
        for key, name in cards_of(self.ctx.state.campaign.deck_id).values_list("id", "name"):
            keys[name_key(name)].append(key)
        return keys

    def hand_over(self, haul: TableResult, character: str | None) -> LogLine | None:
        """With no character, into the loot pile."""
        taker = self.ctx.table.named(character) if character else None
        if haul.gold:
            give_gold(self.ctx, haul.gold, character)
        for find in haul.finds:
            deal(self.ctx, self._card(find), character)
        goods = [f"{haul.gold:,} gold"] * bool(haul.gold) + [find.name for find in haul.finds]
        if not goods:
            return None
        if taker is None:
            return LogLine(f"The loot pile gains {listed(goods)}.")
        return LogLine(f"{taker.name} receives {listed(goods)}.", secret=taker.foe or taker.hidden)

    def _card(self, find: FoundCard) -> Card:
        ctx = self.ctx
        if find.card is None:
            deck, kind = ctx.state.campaign.deck_id, Card.Kind.ITEM.value
            return ctx.ledger.add(Card(deck_id=deck, kind=kind, name=find.name, gold=find.worth))
        if find.card in self.drawn:
            self.drawn.remove(find.card)
            return ctx.state.cards[find.card]
        return copy_card(ctx, ctx.state.cards[find.card])
