"""How much one campaign may hold, so that it fits in memory and its archive can be imported."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.db.models import Count, Model, Sum, TextField, Value
from django.db.models.functions import Cast, Length

from campaigns.engine.ledger import ChangeRecord
from campaigns.models import Campaign
from campaigns.registry import Registry
from rules.refusal import Refusal
from sheets.models import Picture

MAX_CHARACTERS = 50_000_000
MAX_ROWS = 50_000
MAX_PICTURE_BYTES = 1_000_000_000


@dataclass(frozen=True)
class TextQuota:
    """The rows of one model, whose text counts against one allowance."""

    label: str
    model: type[Model]
    columns: tuple[str, ...]
    # The field by which a row belongs to its campaign.
    within: Literal["campaign", "deck"] = "campaign"


TEXT_QUOTAS: Registry[TextQuota] = Registry()


def refuse_if_over_quota(campaign: Campaign, changes: Sequence[ChangeRecord]) -> None:
    """Only a change that adds to something is refused, so a full campaign can still be played."""
    for quota in TEXT_QUOTAS:
        if _grows(changes, quota.model, quota.columns):
            within = {quota.within: campaign.deck_id if quota.within == "deck" else campaign.id}
            lengths = (Length(Cast(name, TextField())) for name in quota.columns)
            totals = quota.model._default_manager.filter(removed=False, **within).aggregate(
                rows=Count("id"), size=Sum(sum(lengths, Value(0)), default=0)
            )
            if totals["size"] > MAX_CHARACTERS or totals["rows"] > MAX_ROWS:
                raise Refusal(
                    f"A campaign’s {quota.label} can hold {MAX_ROWS:,} things and "
                    f"{MAX_CHARACTERS:,} characters of text. Delete some first."
                )
    if _grows(changes, Picture, ()):
        pictures = Picture.objects.filter(deck=campaign.deck_id)
        if pictures.aggregate(size=Sum(Length("webp"), default=0))["size"] > MAX_PICTURE_BYTES:
            raise Refusal(f"A campaign can hold {MAX_PICTURE_BYTES // 10**6:,} MB of pictures.")


def _grows(changes: Sequence[ChangeRecord], model: type[Model], columns: tuple[str, ...]) -> bool:
    label = model._meta.label_lower
    return any(
        not change.images[1]
        if change.field == "removed"
        else change.field in columns and len(str(change.images[1])) > len(str(change.images[0]))
        for change in changes
        if change.model == label
    )
