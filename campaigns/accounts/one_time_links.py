"""One-time links. Only a digest is stored, so a copy of the database holds no credential."""

import hashlib
import secrets
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.models import Account, Member, OneTimeLink

FOR_A_DEVICE = timedelta(hours=1)
FOR_A_SEAT = FROM_THE_SHELL = timedelta(days=7)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(
    *, account: Account | None = None, member: Member | None = None, from_shell: bool = False
) -> str:
    """Return the link's path. A new link to a seat replaces the last."""
    now, token = timezone.now(), secrets.token_hex(16)
    OneTimeLink.objects.filter(expires_at__lt=now).delete()
    if member:
        OneTimeLink.objects.filter(member=member).delete()
    life = FOR_A_SEAT if member else FROM_THE_SHELL if from_shell else FOR_A_DEVICE
    OneTimeLink.objects.create(
        digest=digest(token),
        account=account,
        member=member,
        from_shell=from_shell,
        expires_at=now + life,
    )
    return reverse("enter", args=[token])


def find(token: str) -> OneTimeLink | None:
    good = OneTimeLink.objects.filter(digest=digest(token), expires_at__gt=timezone.now())
    return good.exclude(member__campaign__removed_at__isnull=False).first()


def consume(link: OneTimeLink) -> bool:
    """True for exactly one of any number of callers."""
    return OneTimeLink.objects.filter(pk=link.pk).delete()[0] == 1
