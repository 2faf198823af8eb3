"""Everything stored about a campaign, secrets included, each part loaded lazily and once.

Commands change it and selectors filter it. Nothing else should hold one.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaigns.engine.db.prepared import Prepared
from campaigns.engine.deck import DeckCards, cards_of
from campaigns.engine.move_notifications import Played
from campaigns.engine.shelves import Library
from campaigns.models import Campaign, Entry, GameSession, Member, Seat
from campaigns.registry import Registry
from rules.cards.design import Design
from rules.cards.lore import HeldCard
from rules.game import AnyGame, AnyTable
from rules.games import all_games
from rules.table import Creature, Table, ViewerRights
from sheets.creatures import as_creature, cached_sheet
from sheets.designs import as_held, design_of
from sheets.ids import new_id
from sheets.models import Card, Deck, Goal


def _newest_sessions(key: str) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=key, removed=False).order_by("-number")


_CAMPAIGN = Prepared(lambda key: Campaign.objects.filter(id=key), along=["deck"])
_DECK = Prepared(lambda key: Deck.objects.filter(id=key))
_MEMBERS = Prepared(lambda key: Member.objects.filter(campaign=key).order_by("created_at"))
_SEATS = Prepared(
    lambda key: Seat.objects.filter(campaign=key, character__removed=False).order_by("place"),
    along=["character"],
    sheet=cached_sheet,
)
# With a join in place of the null test, PostgreSQL may read every card on the server.
_HELD_ITEMS = Prepared(
    lambda deck: cards_of(deck).filter(holder__isnull=False, kind=Card.Kind.ITEM).exclude(design={})
)
_GOALS = Prepared(
    lambda key: Goal.objects.filter(character__seat__campaign=key, removed=False).order_by(
        "created_at", "id"
    )
)
_SESSIONS = Prepared(_newest_sessions)
_LAST_SESSIONS = Prepared(lambda key: _newest_sessions(key)[:2])
_ENTRIES_AFTER = Prepared(
    lambda key, number: Entry.objects.filter(campaign=key, number__gt=number).order_by("number"),
    along=["amends"],
)


# What features add to the table that the rules play on, such as the weight of treasure.
TABLE_MODIFIERS: Registry[Callable[["State", AnyTable], AnyTable]] = Registry()


def read_campaign(key: str) -> Campaign | None:
    return _CAMPAIGN.first(key)


def entries_after(campaign: Campaign, number: int) -> list[Entry]:
    return _ENTRIES_AFTER(campaign.id, number)


class State:
    def __init__(self, campaign: Campaign, game: AnyGame | None = None) -> None:
        self.campaign = campaign
        self.game: AnyGame = game or all_games()[campaign.game]
        # Set by `as_command` when a move has changed nothing but sheets and the scene.
        self.played: Played | None = None
        self._designs: dict[str, tuple[object, Design]] = {}

    @cached_property
    def members(self) -> Mapping[str, Member]:
        """Removed ones too, since the log still names them."""
        return {member.id: member for member in _MEMBERS(self.campaign.id)}

    @cached_property
    def seats(self) -> Mapping[str, Seat]:
        """By the id of the character."""
        return {seat.character_id: seat for seat in _SEATS(self.campaign.id)}

    @cached_property
    def creatures(self) -> Mapping[str, Creature[Any]]:
        stored = (as_creature(seat.character, self.game) for seat in self.seats.values())
        return {creature.id: self.game.conformed(self.options, creature) for creature in stored}

    @cached_property
    def cards(self) -> DeckCards:
        return DeckCards(self.campaign.deck_id)

    @cached_property
    def hands(self) -> Mapping[str, tuple[HeldCard, ...]]:
        """The items in effect, by the id of their holder."""
        found: dict[str, tuple[HeldCard, ...]] = {}
        # Every command reads these, so they are not picked out of a deck of thousands.
        for card in _HELD_ITEMS(self.campaign.deck_id):
            seat = self.holder_of(card)
            if seat is None:
                continue
            design, who = self.design_of(card), seat.character_id
            # Rolls name the cards that bear on them, so a foe's hoard lies idle until taken up.
            carried = design.grip == "carried" and (card.attuned or not seat.character.foe)
            if carried or card.wielded:
                found[who] = (*found.get(who, ()), as_held(card, design, who))
        return found

    def awake(self, card: Card) -> HeldCard | None:
        """An item in someone's hands, if they have any use of it just now."""
        held = next((h for h in self.hands.get(card.holder_id or "", ()) if h.id == card.id), None)
        return held if held and (card.attuned or held.believed) else None

    def design_of(self, card: Card) -> Design:
        stored, design = self._designs.get(card.id, (None, None))
        if design is None or stored is not card.design:
            design = design_of(card, self.game)
            self._designs[card.id] = (card.design, design)
        return design

    @cached_property
    def goals(self) -> Mapping[str, list[Goal]]:
        """By the id of the character."""
        found = defaultdict(list)
        for goal in _GOALS(self.campaign.id):
            found[goal.character_id].append(goal)
        return found

    @cached_property
    def sessions(self) -> list[GameSession]:
        return _SESSIONS(self.campaign.id)

    @cached_property
    def last_sessions(self) -> list[GameSession]:
        """The newest two, for pages that must not slow down as the years go by."""
        return _LAST_SESSIONS(self.campaign.id)

    @cached_property
    def scene(self) -> object:
        return self.game.scene.load(self.campaign.scene)

    @cached_property
    def options(self) -> object:
        return self.game.options.load(self.campaign.options)

    def member_of(self, account: str) -> Member | None:
        """Even one who has been removed."""
        return next((m for m in self.members.values() if m.account_id == account), None)

    def holder_of(self, card: Card) -> Seat | None:
        """A card whose holder has left the table is back in the deck."""
        return self.seats.get(card.holder_id or "")

    def with_the_party(self, card: Card) -> bool:
        """Whether a player's character holds a card, or it lies where they can look at it."""
        holder = self.holder_of(card)
        return not holder.character.foe if holder else card.place != Card.Place.DECK

    def in_the_open(self, card: Card) -> bool:
        """Whether the whole table knows of a card, so that the log may name it."""
        return card.shown or self.with_the_party(card)

    def rights_of(self, member: Member) -> ViewerRights:
        plays = (
            i for i, seat in self.seats.items() if member.id in (seat.member_id, seat.lent_to_id)
        )
        return ViewerRights(referee=member.referee, plays=frozenset(plays))

    def library(self, only: frozenset[str] | None = None) -> Library:
        keys = frozenset(shelf.key for shelf in self.game.shelves)
        return Library(self.campaign, keys if only is None else only)

    def table(self, member: Member, *, private: bool = False) -> AnyTable:
        if not Campaign.deck.is_cached(self.campaign):
            (self.campaign.deck,) = _DECK(self.campaign.deck_id)
        table: AnyTable = Table(
            creatures=self.creatures,
            scene=self.scene,
            options=self.options,
            viewer=self.rights_of(member),
            new_id=new_id,
            clock=self.campaign.clock,
            library=self.library(),
            private=private,
            hands=self.hands,
        )
        for modify in TABLE_MODIFIERS:
            table = modify(self, table)
        return table
