"""Whom the host means by a name. A guest has no name to sign in with, but is known by one."""

from dataclasses import dataclass

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from campaigns.accounts.users import DEMO, PLACEHOLDER, NameArgument
from campaigns.engine.validation import validated
from campaigns.models import Account, Member
from campaigns.models.accounts import as_handle
from rules.refusal import Refusal
from rules.words import listed


@dataclass(frozen=True)
class Match:
    account: Account | None
    # Whoever goes by the name without signing in with it, each with their id and where they play.
    namesakes: tuple[str, ...] = ()


def look_up(name: str) -> Match:
    """Takes an account's id too. A name that could mean several people is refused."""
    name = validated(NameArgument, {"name": name}).name
    if by_id := Account.objects.exclude(handle__regex=PLACEHOLDER).filter(id=name).first():
        return Match(by_id)
    signing_in = signs_in_as(name)
    known = [account for account in _known_as(name) if account != signing_in]
    namesakes = tuple(map(_described, known))
    if signing_in is None and len(known) > 1:
        raise Refusal(
            f"{len(known)} people go by {name}. Give the id of one in place of the name. "
            f"{'; '.join(namesakes)}."
        )
    return Match(signing_in or next(iter(known), None), namesakes)


def signs_in_as(name: str) -> Account | None:
    return Account.objects.filter(handle=as_handle(name)).first()


def allowed() -> list[str]:
    """Whoever may open campaigns while sign-up is closed, described."""
    return list(map(_described, Account.objects.filter(may_referee=True).order_by("name", "id")))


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


def _described(account: Account) -> str:
    members = account.memberships.select_related("campaign").order_by("created_at")
    parts = listed(map(_part_of, members), "and") or "is at no table"
    return f"{account.id} is {account.name}, who {parts}"


def _part_of(member: Member) -> str:
    campaign = member.campaign
    seats = member.seats.filter(character__removed=False).order_by("place")
    played = listed(seats.values_list("character__name", flat=True), "and") or "no character"
    if campaign.solo:
        return f"has {played} without a table"
    if member.removed:
        return f"was removed from {campaign.name}"
    return f"referees {campaign.name}" if member.referee else f"plays {played} in {campaign.name}"
