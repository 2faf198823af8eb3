from django.db import models

from campaigns.models import Campaign
from sheets.ids import Removable


class Storm(Removable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.TextField()
    hidden = models.BooleanField(default=False)

    def __str__(self):
        return self.name
