"""Making accounts, and looking them up by name."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import IntegrityError, transaction

from campaigns.engine.validation import validated
from campaigns.models import Account, Member, OneTimeLink
from campaigns.models.accounts import as_handle
from rules.moves import Args, Name
from rules.refusal import Refusal
from rules.words import listed
from sheets.ids import new_id

# A place with nobody in it still needs an account. No name folds to a handle with a capital, so
# nobody can sign in as one. A vacant place came in an archive, and waits for its player.
VACANT, GONE = "Vacant ", "Gone "
PLACEHOLDER = f"^({VACANT}|{GONE})"
# The handle of the sample campaign's referee.
DEMO = "Demo"


class NameArgument(Args):
    name: Name


def clean_name(name: object) -> str:
    """By the rule for any name in a command, or a Refusal."""
    return validated(NameArgument, {"name": name}).name


def make_guest(name: str) -> Account:
    """Any number of guests may share a name, and none of them uses it up."""
    handle = f"guest {new_id()}"
    return Account.objects.create(handle=handle, name=name, password=make_password(None))


def placeholder_account(kind: str) -> Account:
    """Not yet saved."""
    return Account(handle=kind + new_id(), name="Nobody", password=make_password(None))


def delete_unused_placeholders(among: Iterable[str]) -> None:
    Account.objects.filter(id__in=among, handle__regex=PLACEHOLDER, memberships=None).delete()


def find_or_make(name: str) -> Account:
    """By the name that they sign in with."""
    name = clean_name(name)
    defaults = {"name": name, "password": make_password(None), "may_referee": True}
    return Account.objects.get_or_create(handle=as_handle(name), defaults=defaults)[0]


def let_referee(account: Account, *, allowed: bool) -> Account:
    if account.is_owner and not allowed:
        raise Refusal(f"{account.name} owns this server, and may always open campaigns.")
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


@dataclass(frozen=True)
class Match:
    account: Account | None
    # Whoever goes by the name without signing in with it, each with their id and where they play.
    namesakes: tuple[str, ...] = ()


def look_up(name: str) -> Match:
    """Whom the host means by a name or an id. A name that could mean several people is refused.

    A guest has no name to sign in with, but is known by one.
    """
    name = clean_name(name)
    if by_id := Account.objects.exclude(handle__regex=PLACEHOLDER).filter(id=name).first():
        return Match(by_id)
    signing_in = signs_in_as(name)
    known = [account for account in _known_as(name) if account != signing_in]
    namesakes = tuple(map(described, known))
    if signing_in is None and len(known) > 1:
        raise Refusal(
            f"{len(known)} people go by {name}. Give the id of one in place of the name. "
            f"{'; '.join(namesakes)}."
        )
    return Match(signing_in or next(iter(known), None), namesakes)


def all_named(name: str) -> list[Account]:
    """Whoever signs in with the name, or goes by it at a table."""
    return list(dict.fromkeys(filter(None, (signs_in_as(name), *_known_as(name)))))


def signs_in_as(name: str) -> Account | None:
    return Account.objects.filter(handle=as_handle(name)).first()


def allowed_referees() -> list[Account]:
    """Whoever may open campaigns while sign-up is closed."""
    return list(Account.objects.filter(may_referee=True).order_by("-is_owner", "name", "id"))


def founders_without_password() -> list[Account]:
    """Whoever played last comes first."""
    founders = Member.objects.filter(
        founder=True,
        campaign__solo=False,
        campaign__removed_at=None,
        account__password__startswith=UNUSABLE_PASSWORD_PREFIX,
    ).exclude(account__handle__regex=f"{PLACEHOLDER}|^{DEMO}$")
    latest = founders.select_related("account").order_by("-campaign__played_at")
    return list(dict.fromkeys(member.account for member in latest))


def _known_as(name: str) -> list[Account]:
    """Those who were removed from every table count only if there is nobody else."""
    members = Member.objects.exclude(account__handle__regex=PLACEHOLDER).select_related("account")
    named = [
        member
        for member in members.order_by("created_at").iterator()
        if as_handle(name) in (as_handle(member.name), as_handle(member.account.name))
    ]
    seated = [member for member in named if not member.removed]
    return list(dict.fromkeys(member.account for member in seated or named))


def described(account: Account) -> str:
    return f"{account.id} is {account.name}, who {roles_of(account)}"


def roles_of(account: Account) -> str:
    members = account.memberships.select_related("campaign").order_by("created_at")
    return listed(map(_role_of, members), "and") or "is at no table"


def _role_of(member: Member) -> str:
    campaign = member.campaign
    seats = member.seats.filter(character__removed=False).order_by("place")
    played = listed(seats.values_list("character__name", flat=True), "and") or "no character"
    if campaign.solo:
        return f"has {played} without a table"
    if member.removed:
        return f"was removed from {campaign.name}"
    return f"referees {campaign.name}" if member.referee else f"plays {played} in {campaign.name}"
