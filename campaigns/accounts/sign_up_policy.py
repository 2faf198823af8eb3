"""Who may make an account, and who may open a campaign. KIWF_SIGN_UP decides both."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest

from campaigns.accounts import ownership
from campaigns.accounts.users import DEMO
from campaigns.models import Account
from campaigns.web import network
from campaigns.web.http import from_this_computer, is_proxied
from rules.refusal import Forbidden


def policy() -> str:
    """Unless it is set, it is closed for as long as others can reach the server."""
    if settings.KIWF_SIGN_UP:
        return str(settings.KIWF_SIGN_UP)
    return "closed" if network.phones_may_join() or network.public_url() else "open"


def sign_up_is_open(request: HttpRequest) -> bool:
    """A tunnel may be running before the owner has told the server of it."""
    return policy() == "open" and bool(settings.KIWF_SIGN_UP or not is_proxied(request))


def awaits_first_account() -> bool:
    return not Account.objects.filter(may_referee=True).exclude(handle=DEMO).exists()


def may_sign_up(request: HttpRequest) -> bool:
    return (
        sign_up_is_open(request)
        or ownership.has_claim_key(request)
        or (from_this_computer(request) and awaits_first_account())
    )


def may_open_campaigns(account: Account) -> bool:
    return account.may_referee or policy() != "closed"


def refuse_the_uninvited(request: HttpRequest) -> None:
    if not sign_up_is_open(request):
        raise Forbidden("Sign-up is closed on this server. Ask your referee for an invite link.")


def refuse_unless_referee(account: Account) -> None:
    if not may_open_campaigns(account):
        raise Forbidden("On this server, opening a campaign needs its owner’s permission.")


def context_processor(request: HttpRequest) -> dict[str, dict[str, Callable[[], object]]]:
    """Callables, so that only a template that asks looks the user up."""
    user = getattr(request, "user", None)
    return {
        "sign_up_policy": {
            "is_open": lambda: sign_up_is_open(request),
            "awaits_first_account": awaits_first_account,
            "may_sign_up": lambda: may_sign_up(request),
            "claim_path": lambda: ownership.has_claim_key(request) and ownership.claim_path(),
            "may_open_campaigns": lambda: isinstance(user, Account) and may_open_campaigns(user),
        }
    }
