"""The server's owner, and the link that makes one."""

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Account


def owner() -> Account | None:
    return Account.objects.filter(is_owner=True).first()


@transaction.atomic
def make_owner(account: Account) -> Account:
    """In place of the last one, who may still open campaigns."""
    Account.objects.filter(is_owner=True).update(is_owner=False)
    account.is_owner = account.may_referee = True
    account.save(update_fields=["is_owner", "may_referee"])
    return account


def claim_path() -> str:
    """For the server's own terminal. Empty once there is an owner."""
    return "" if owner() else f"{reverse('sign_up')}?key={_key()}"


def has_claim_key(request: HttpRequest) -> bool:
    return constant_time_compare(request.GET.get("key", ""), _key()) and not owner()


def _key() -> str:
    """Derived, so that every process agrees on it and no backup holds it."""
    return salted_hmac("owner", "", algorithm="sha256").hexdigest()[:24]
