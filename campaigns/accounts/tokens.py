"""API tokens. Only a digest is stored, so a copy of the database holds no credential."""

import secrets
from datetime import timedelta

from django.utils import timezone

from campaigns.accounts.one_time_links import digest
from campaigns.engine.db.outages import ignore_full_disk
from campaigns.models import Account, Token

# Recording every use would make a write of every read.
_USED_AT_PRECISION = timedelta(minutes=1)


def issue(account: Account, *, name: str) -> str:
    # The prefix tells people and secret scanners what they have found.
    secret = f"kiwf_{secrets.token_hex(20)}"
    Token.objects.create(account=account, name=name, digest=digest(secret))
    return secret


def account_for(secret: str) -> Account | None:
    token = Token.objects.filter(digest=digest(secret)).select_related("account").first()
    if token is None:
        return None
    now = timezone.now()
    if token.used_at is None or now - token.used_at > _USED_AT_PRECISION:
        with ignore_full_disk():
            Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.account
