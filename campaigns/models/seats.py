from django.db import models

from campaigns.models.accounts import Account
from campaigns.models.table import Member
from sheets.ids import Opaque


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
