"""A tracker. What is left of it follows from the campaign's clock, and so undoes with that."""

from django.db import models

from campaigns.models import Campaign
from sheets.ids import Removable

MAX_SEGMENTS = 24


class Tracker(Removable):
    class Kind(models.TextChoices):
        COUNTDOWN = "countdown"
        REPEAT = "repeat"
        CLOCK = "clock"
        EVENT = "event"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="trackers")
    kind = models.CharField(max_length=9, choices=Kind)
    name = models.TextField()
    secret = models.BooleanField(default=False)
    # The campaign's clock when it was last started. One that is stopped has none.
    started = models.BigIntegerField(null=True)
    # In segments for a clock, and otherwise in minutes.
    length = models.BigIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    # Only referees read it until the tracker is due.
    note = models.TextField(blank=True)
    # The id of the random table that a repeat rolls.
    table = models.CharField(max_length=80, blank=True)

    class Meta:
        constraints = (
            models.CheckConstraint(name="tracker_has_a_length", condition=models.Q(length__gte=1)),
            models.CheckConstraint(
                name="clock_can_be_drawn",
                condition=~models.Q(kind="clock") | models.Q(length__lte=MAX_SEGMENTS),
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def is_public(self) -> bool:
        return not self.secret and self.started is not None

    def times_due(self, clock: int) -> int:
        """How often it has come due by then."""
        if self.started is None:
            return 0
        if self.kind == self.Kind.CLOCK:
            return int(self.filled >= self.length)
        times = max(0, clock - self.started) // self.length
        return times if self.kind == self.Kind.REPEAT else min(times, 1)

    def left(self, clock: int) -> int:
        """For a repeat, until the next time."""
        if self.started is None:
            return self.length
        if self.kind == self.Kind.CLOCK:
            return max(0, self.length - self.filled)
        turns = self.times_due(clock) + 1 if self.kind == self.Kind.REPEAT else 1
        return max(0, self.started + turns * self.length - clock)

    def is_due(self, clock: int) -> bool:
        """A repeat is so only in the very minute."""
        if self.kind == self.Kind.REPEAT:
            return self.times_due(clock) > self.times_due(clock - 1)
        return bool(self.times_due(clock))
