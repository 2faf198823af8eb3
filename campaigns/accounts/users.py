"""Making accounts."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction

from campaigns.engine.validation import validated
from campaigns.models import Account, OneTimeLink
from campaigns.models.accounts import as_handle
from rules.moves import Args, Name
from rules.refusal import Refusal
from sheets.ids import new_id

# A place with nobody in it still needs an account. No name folds to a handle with a capital, so
# nobody can sign in as one. A vacant place came in an archive, and waits for its player.
VACANT, GONE = "Vacant ", "Gone "
PLACEHOLDER = f"^({VACANT}|{GONE})"
# The handle of the sample campaign's referee.
DEMO = "Demo"


class NameArgument(Args):
    name: Name


def make_guest(name: str) -> Account:
    """Any number of guests may share a name, and none of them uses it up."""
    account = Account(handle=f"guest {new_id()}", name=name)
    account.set_unusable_password()
    account.save()
    return account


def placeholder_account(kind: str) -> Account:
    """Not yet saved."""
    account = Account(handle=kind + new_id(), name="Nobody")
    account.set_unusable_password()
    return account


def delete_unused_placeholders(among: Iterable[str]) -> None:
    Account.objects.filter(id__in=among, handle__regex=PLACEHOLDER, memberships=None).delete()


def find_or_make(name: str) -> Account:
    """By the name that they sign in with."""
    name = validated(NameArgument, {"name": name}).name
    fresh = Account(name=name)
    fresh.set_unusable_password()
    defaults = {"name": name, "password": fresh.password, "may_referee": True}
    return Account.objects.get_or_create(handle=as_handle(name), defaults=defaults)[0]


def let_referee(account: Account, *, allowed: bool) -> Account:
    account.may_referee = allowed
    account.save(update_fields=["may_referee"])
    return account


def set_credentials(account: Account, *, name: str, password: str) -> Account:
    """Save a name and password to sign in with, on a new account or an old one."""
    account.name, account.handle = name, as_handle(name)
    account.set_password(password)
    try:
        with transaction.atomic():
            account.save()
            OneTimeLink.objects.filter(account=account).delete()
    except IntegrityError as error:
        raise Refusal("That name is taken on this server. Try another.", field="name") from error
    return account
