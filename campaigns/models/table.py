"""A campaign, with its members, seats, requests for seats and library rows."""

import secrets
from typing import NamedTuple

from django.db import models

from campaigns.models.accounts import Account
from campaigns.models.log import Audience
from sheets.ids import Opaque, Removable, new_id
from sheets.models import Character, Deck

# The key of the stamp for tables that have none of their own.
EVERY_TABLE = "*"


def new_invite() -> str:
    return secrets.token_hex(10)


def new_stamps() -> dict[str, list[str]]:
    return {EVERY_TABLE: [new_id()]}


class Campaign(Opaque):
    name = models.TextField()
    game = models.CharField(max_length=40)
    # Holds one person's character that has no table yet. Nobody else can join.
    solo = models.BooleanField(default=False)
    invite = models.CharField(max_length=40, unique=True, default=new_invite)
    # Those since the TV's links were last reset, oldest first. The links' keys are made of them.
    former_invites = models.JSONField(default=list)
    deck = models.OneToOneField(Deck, models.PROTECT, related_name="+")
    options = models.JSONField()
    scene = models.JSONField()
    clock = models.BigIntegerField(default=0)
    # A `rules.clock.Calendar`.
    calendar = models.JSONField(default=dict)
    session = models.ForeignKey("GameSession", models.SET_NULL, null=True, related_name="+")
    # The number of the newest entry. It counts secret ones, so no viewer is given it.
    revision = models.BigIntegerField(default=0)
    # By table, a `Stamp` that changes with the campaign's rows there. See `engine/stamps.py`.
    stamps = models.JSONField(default=new_stamps)
    created_at = models.DateTimeField(auto_now_add=True)
    played_at = models.DateTimeField(auto_now_add=True)
    # When its founder deleted it. For a while after, they can bring it back.
    removed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


MAX_SAVED = 24


class SavedRoll(NamedTuple):
    """A dice expression as it was typed, and the total that it should reach."""

    expression: str
    target: int | None


class Member(Removable):
    """A person's place in one campaign. The referee can hand it to another account."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    account = models.ForeignKey(Account, models.PROTECT, related_name="memberships")
    name = models.TextField()
    referee = models.BooleanField(default=False)
    # Opened the campaign. No co-referee can remove or replace them.
    founder = models.BooleanField(default=False)
    real_dice = models.BooleanField(default=False)
    rolls_for = models.CharField(max_length=8, choices=Audience, default=Audience.TABLE)
    # Each item is a `SavedRoll`, as a JSON pair.
    saved_rolls = models.JSONField(default=list)
    recent_rolls = models.JSONField(default=list)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("campaign", "account"), name="one_place_a_person"),
            models.CheckConstraint(
                name="founder_stays_referee",
                condition=models.Q(founder=False) | models.Q(referee=True, removed=False),
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def saved(self) -> list[SavedRoll]:
        return [SavedRoll(*pair) for pair in self.saved_rolls]

    @property
    def recent(self) -> list[SavedRoll]:
        return [SavedRoll(*pair) for pair in self.recent_rolls]


class Seat(Opaque):
    """Puts a character in a campaign. With no `member`, the referee runs it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    character = models.OneToOneField(Character, models.CASCADE, related_name="seat")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="seats")
    lent_to = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # The solo character that this one was brought from.
    came_from = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="brought_to")
    place = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Seat of {self.character_id}"


class Shelved(Removable):
    """One thing in a campaign's library. `data` is read only through its shelf's codec."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="library")
    shelf = models.CharField(max_length=40)
    # What the game's own state calls it.
    key = models.CharField(max_length=64)
    data = models.JSONField()
    # Set until the referee accepts a player's proposal.
    proposed_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("campaign", "shelf", "key"), name="one_key_a_shelf"),
        )

    def __str__(self) -> str:
        return f"{self.shelf}: {self.key}"


class SeatRequest(Opaque):
    """Someone on a new device says that a member's seat is theirs, and waits for a referee."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    # The faces of a few dice, shown on both screens, by which a referee tells two askers apart.
    dice = models.CharField(max_length=8)
    refused = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Request for {self.member_id}"


class Handover(Opaque):
    """A seat went to another account. Nobody can take this back, so none goes unnoticed."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="handovers")
    former = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")
    # Who said yes, as they were called then. Empty for a reissued seat's link.
    referee = models.TextField(blank=True)
    private_notes = models.PositiveIntegerField()
    # The former holder needs no invite to ask for it back, until a referee has said no.
    may_ask_back = models.BooleanField(default=True)
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Handover of {self.member_id}"
