"""The dates on which a table may meet, and each member's answer."""

from django.db import models

from campaigns.models import Campaign, Member
from sheets.ids import Removable


class SessionDate(Removable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="dates")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # The referee's, for where a device's own is not known.
    time_zone = models.CharField(max_length=64)
    place = models.TextField(blank=True)
    # It is the date, and no longer a proposal.
    settled = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="date_ends_later", condition=models.Q(ends_at__gt=models.F("starts_at"))
            ),
        )

    def __str__(self) -> str:
        return str(self.starts_at)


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
