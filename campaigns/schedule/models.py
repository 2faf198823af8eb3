"""The dates on which a table may meet, and each member's answer."""

from datetime import datetime, timedelta

from django.db import models

from campaigns.models import Campaign, Member
from sheets.ids import Removable

MAX_HOURS = 72


class SessionDate(Removable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="dates")
    starts_at = models.DateTimeField()
    minutes = models.PositiveSmallIntegerField()
    # The referee's, for where a device's own is not known.
    time_zone = models.CharField(max_length=64)
    place = models.TextField(blank=True)
    # It is the date, and no longer a proposal.
    settled = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="date_is_not_endless", condition=models.Q(minutes__lte=MAX_HOURS * 60)
            ),
        )

    def __str__(self) -> str:
        return str(self.starts_at)

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + timedelta(minutes=self.minutes)


class DateAnswer(Removable):
    class Answer(models.TextChoices):
        YES = "yes"
        MAYBE = "maybe"
        NO = "no"

    date = models.ForeignKey(SessionDate, models.CASCADE, related_name="answers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=5, choices=Answer)

    def __str__(self) -> str:
        return self.answer
