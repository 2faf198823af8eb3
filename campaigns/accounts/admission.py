"""Who may make an account, and who may open a campaign. KIWF_SIGN_UP decides both."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from campaigns.models import Account
from rules.refusal import Forbidden


def sign_up_is_open() -> bool:
    return bool(settings.KIWF_SIGN_UP == "open")


def may_open_campaigns(account: Account) -> bool:
    return settings.KIWF_SIGN_UP != "closed" or account.may_referee


def refuse_the_uninvited() -> None:
    if not sign_up_is_open():
        raise Forbidden("Sign-up is closed on this server. Ask your referee for an invite link.")


def refuse_unless_referee(account: Account) -> None:
    if not may_open_campaigns(account):
        raise Forbidden("On this server, opening a campaign needs its host’s permission.")


@dataclass(frozen=True)
class Admission:
    """For templates. The user is looked up only by one that asks."""

    request: HttpRequest

    def sign_up_is_open(self) -> bool:
        return sign_up_is_open()

    def may_open_campaigns(self) -> bool:
        return isinstance(self.request.user, Account) and may_open_campaigns(self.request.user)


def for_templates(request: HttpRequest) -> dict[str, Admission]:
    return {"admission": Admission(request)}
