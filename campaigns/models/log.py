"""Game sessions, log entries, and the changes that each entry made."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from pydantic import TypeAdapter

from campaigns.models.words import OpenWords, SecretWords
from rules.dice.source import Throw
from rules.log import LogLine
from sheets.ids import Opaque, Removable
from sheets.models import Character

# The types of an entry's `beats` and `throws`.
LOG_LINES = TypeAdapter(tuple[LogLine, ...])
THROWS = TypeAdapter(tuple[Throw, ...])


class Audience(models.TextChoices):
    TABLE = "table", "The table"
    PRIVATE = "private", "Me and the referee"
    BLIND = "blind", "The referee only"
    SECRET = "secret", "Secret, to reveal later"


class GameSession(Removable):
    """One evening of play."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    title = models.TextField(blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    # The campaign's clock at either end.
    started_clock = models.BigIntegerField(default=0)
    ended_clock = models.BigIntegerField(null=True)
    # The ids of the members who were there.
    attendance = models.JSONField(default=list)
    # Markdown. Players read it only once it is published.
    recap = models.TextField(blank=True)
    # What each `[[link]]` in the recap has meant, as on a page of the journal.
    links = models.JSONField(default=dict)
    published = models.BooleanField(default=False)
    # A recap that only referees read, until it is published in the place of `recap`.
    new_draft = models.TextField(blank=True, default="")
    new_draft_links = models.JSONField(default=dict)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("campaign", "number"), name="one_session_a_number"),
        )

    def __str__(self) -> str:
        return f"Session {self.number}"


class Entry(Opaque):
    """What one command did. Stored state is the truth, and entries are its story."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="entries", db_index=False)
    number = models.BigIntegerField()
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="entries")
    clock = models.BigIntegerField()
    made_at = models.DateTimeField(auto_now_add=True)

    member = models.ForeignKey("Member", models.RESTRICT, related_name="entries", db_index=False)
    # A co-referee who becomes a player again cannot undo what they did as one.
    as_referee = models.BooleanField()
    key = models.TextField()
    command = models.CharField(max_length=60)
    # The character that the command named, and the ids of all that it changed.
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    about = models.JSONField(default=list)

    audience = models.CharField(max_length=8, choices=Audience)
    # Who else reads a private entry: the player that a referee whispered to.
    recipient = models.ForeignKey("Member", models.RESTRICT, null=True, related_name="+")

    beats = models.JSONField()
    throws = models.JSONField()
    answer = models.JSONField()
    words = OpenWords(default="", editable=False)
    secret_words = SecretWords(default="", editable=False)

    is_roll = models.BooleanField(default=False)
    undoable = models.BooleanField(default=True)
    undone = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)
    starred = models.BooleanField(default=False)
    # The entry that this one undid, restored or revealed.
    amends = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # An undo and what it undid cancel out, and stand in the way of no other undo.
    is_undo = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("campaign", "number"), name="one_entry_a_number"),
            models.UniqueConstraint(fields=("member", "key"), name="one_entry_a_key"),
        )
        indexes = (
            models.Index(
                fields=("campaign", "number"), condition=models.Q(starred=True), name="stars"
            ),
        )

    def __str__(self) -> str:
        return f"{self.command} ({self.id})"


class Change(models.Model):
    """One value that an entry changed: a column, or a top-level key of one, as `sheet.armor`."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    model = models.CharField(max_length=40)
    row = models.CharField(max_length=12)
    field = models.CharField(max_length=80)
    # [before, after]. A pair, because a bare JSON null and SQL NULL are too easily confused.
    images = models.JSONField(encoder=DjangoJSONEncoder)

    class Meta:
        indexes = (models.Index(fields=("row", "id"), name="changes_of_a_row"),)

    def __str__(self) -> str:
        return f"{self.model} {self.row} {self.field}"
