"""An adventure with its state of play, its maps, and what has been shown of it."""

from django.db import models

from campaigns.models import Campaign, Member
from sheets.ids import Opaque, Removable
from sheets.models import Picture


class Adventure(Removable):
    """Only referees read it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    name = models.TextField()
    # Markdown, stored as it was typed.
    text = models.TextField(blank=True)
    # Its `Part`s, so that one can be read without parsing the whole.
    outline = models.JSONField(default=list)
    # What each `[[link]]` has meant, as on a page of the journal.
    links = models.JSONField(default=dict)
    on_run = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Place(Removable):
    """It has the id of its part in the outline."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="places")
    # By this, a place that was cut out of the text is known when it is pasted back.
    heading = models.TextField()
    visited = models.BooleanField(default=False)
    # The party is in it.
    here = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.heading


class Tick(Removable):
    """A box that has been ticked or unticked in play."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="ticks")
    part = models.CharField(max_length=12)
    # Among the boxes of its part, from 0.
    number = models.PositiveIntegerField()
    ticked = models.BooleanField()

    def __str__(self) -> str:
        return f"Box {self.number} of {self.part}"


class Bookmark(Opaque):
    """The part that one referee has open on Run, where that is not the party's place."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    part = models.CharField(max_length=12)

    def __str__(self) -> str:
        return self.part


class Showing(Removable):
    """A copy of boxed text or a picture, as the table was shown it. Later edits leave it alone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="showings")
    # Markdown without links, or a picture's caption.
    text = models.TextField(blank=True)
    picture = models.ForeignKey(Picture, models.CASCADE, null=True, related_name="+")
    # The id of what it is a copy of.
    block = models.CharField(max_length=40)
    # It is still on the screens.
    up = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.text


class Map(Removable):
    """Players know of it while any of its areas is revealed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    adventure = models.ForeignKey(Adventure, models.SET_NULL, null=True, related_name="maps")
    name = models.TextField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # The whole, no larger than any other picture. A map that is larger also has the ids of its
    # tiles, row by row, so that only those with something revealed on them need be decoded.
    overview = models.ForeignKey(Picture, models.CASCADE, related_name="+")
    tiles = models.JSONField(default=list)
    # Where the party is, as one point or none.
    marker = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name


class Area(Removable):
    map = models.ForeignKey(Map, models.CASCADE, related_name="areas")
    # A polygon. Each point is `[x, y]`, from 0 to 1.
    points = models.JSONField()
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="areas")
    revealed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Area of {self.map_id}"


class Pin(Removable):
    map = models.ForeignKey(Map, models.CASCADE, related_name="pins")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    x = models.FloatField()
    y = models.FloatField()
    text = models.TextField()
    hidden = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text
