"""A character made without a table lives in a campaign of its own, so there is one write path."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Seat


def brought_by(account: str) -> Q:
    """Seats that this person still holds. If they lose one, they have the solo original again."""
    held = Q(member__account=account, member__removed=False, character__removed=False)
    return held & Q(campaign__removed_at=None)


def solo_seats(account: str) -> QuerySet[Seat]:
    """The account's characters that are still waiting for a table."""
    at_a_table = Seat.objects.filter(brought_by(account), came_from=OuterRef("character"))
    return Seat.objects.filter(
        ~Exists(at_a_table),
        campaign__solo=True,
        campaign__removed_at=None,
        member__account=account,
        character__removed=False,
    ).select_related("character", "campaign")
