"""Characters, their goals and portraits, and a campaign's deck of cards and pictures."""

from django.db import models

from rules.table import Status
from sheets.ids import Opaque, Removable


class Character(Removable):
    """A player's character or a foe. `sheet` is read only through its game's codec."""

    name = models.TextField()
    status = models.CharField(max_length=8, default=Status.ALIVE.value)
    sheet = models.JSONField()
    gold = models.BigIntegerField(default=0)
    # Read only through `sheets.inventory`.
    gear = models.JSONField(default=dict)
    notes = models.TextField(blank=True)
    foe = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="character_status_known",
                condition=models.Q(status__in=[status.value for status in Status]),
            ),
            models.CheckConstraint(name="character_not_in_debt", condition=models.Q(gold__gte=0)),
        )

    def __str__(self) -> str:
        return self.name


class Goal(Removable):
    character = models.ForeignKey(Character, models.CASCADE, related_name="goals")
    text = models.TextField()
    met = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text


class Deck(Opaque):
    """One campaign's cards and pictures, and the gold and gear that nobody carries."""

    loot_gold = models.BigIntegerField(default=0)
    stash_gold = models.BigIntegerField(default=0)
    loot_gear = models.JSONField(default=dict)
    stash_gear = models.JSONField(default=dict)
    # How this table treats treasure: its shop, starting gear, encumbrance.
    customs = models.JSONField(default=dict)

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="deck_not_in_debt", condition=models.Q(loot_gold__gte=0, stash_gold__gte=0)
            ),
        )

    def __str__(self) -> str:
        return f"Deck {self.id}"


class Picture(Removable):
    """An upload, re-encoded. It is in the database so that a backup is complete."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="pictures")
    webp = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Picture {self.id}"


class Portrait(Removable):
    """Like foes may share one picture. Where undo has left a character two, the newer counts."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="portraits")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"


class Card(Removable):
    """An item, a ritual or a handout. It stays in its deck while a character holds it."""

    class Kind(models.TextChoices):
        ITEM = "item"
        RITUAL = "ritual"
        HANDOUT = "handout"

    class Place(models.TextChoices):
        """Where a card lies while nobody holds it."""

        DECK = "deck"
        LOOT = "loot"
        STASH = "stash"
        SHOP = "shop"

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards")
    kind = models.CharField(max_length=8, choices=Kind)
    name = models.TextField()
    text = models.TextField(blank=True)
    secret = models.TextField(blank=True)
    holder = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="cards")
    place = models.CharField(max_length=8, choices=Place, default=Place.DECK)
    # Its face has been shown to the whole table, wherever it is.
    shown = models.BooleanField(default=False)
    gold = models.BigIntegerField(default=0)
    # In pounds.
    weight = models.FloatField(default=0)
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    # Properties, charges, a curse, a ritual's workings. Read only through `sheets.designs`.
    design = models.JSONField(default=dict)
    # Charges used.
    spent = models.PositiveIntegerField(default=0)
    # These name a character, so that an undo which moves the card back cannot carry them along.
    attuned_to = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    wielded_by = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    # The parts of its `Lore`, a column each so that each is undone by itself.
    learned = models.JSONField(default=list)
    told = models.JSONField(default=dict)
    stages = models.JSONField(default=dict)
    tried = models.JSONField(default=dict)
    offers = models.JSONField(default=dict)

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="card_kind_known", condition=models.Q(kind__in=["item", "ritual", "handout"])
            ),
            models.CheckConstraint(
                name="card_place_known",
                condition=models.Q(place__in=["deck", "loot", "stash", "shop"]),
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def attuned(self) -> bool:
        return self.holder_id is not None and self.attuned_to_id == self.holder_id

    @property
    def wielded(self) -> bool:
        return self.holder_id is not None and self.wielded_by_id == self.holder_id
