"""Who may make an account, and who may open a campaign. KIWF_SIGN_UP decides both."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.accounts.users import DEMO
from campaigns.models import Account
from rules.refusal import Forbidden


def sign_up_is_open() -> bool:
    return bool(settings.KIWF_SIGN_UP == "open")


def awaits_first_account() -> bool:
    return not Account.objects.filter(may_referee=True).exclude(handle=DEMO).exists()


def first_account_path() -> str:
    """For the server's own terminal. Empty if sign-up is open, or that account has been made."""
    wanted = not sign_up_is_open() and awaits_first_account()
    return f"{reverse('sign_up')}?key={_first_account_key()}" if wanted else ""


def has_first_account_key(request: HttpRequest) -> bool:
    given = request.GET.get("key", "")
    return constant_time_compare(given, _first_account_key()) and awaits_first_account()


def may_be_the_first(request: HttpRequest) -> bool:
    return has_first_account_key(request) or (_from_the_laptop(request) and awaits_first_account())


def _first_account_key() -> str:
    """Derived, so that every process agrees on it and no backup holds it."""
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:24]


def _from_the_laptop(request: HttpRequest) -> bool:
    """Whether a browser on the computer that runs `kiwf serve --lan` is asking.

    A tunnel's visitors come from that computer too, and so does a hostile page that uses DNS
    rebinding, but neither asks for it by its own address.
    """
    if not settings.KIWF_LAN_URL or settings.KIWF_URL or "X-Forwarded-For" in request.headers:
        return False
    own = {"127.0.0.1", "localhost", urlsplit(settings.KIWF_LAN_URL).hostname}
    return {request.META.get("REMOTE_ADDR"), split_domain_port(request.get_host())[0]} <= own


def may_open_campaigns(account: Account) -> bool:
    return settings.KIWF_SIGN_UP != "closed" or account.may_referee


def refuse_the_uninvited() -> None:
    if not sign_up_is_open():
        raise Forbidden("Sign-up is closed on this server. Ask your referee for an invite link.")


def refuse_unless_referee(account: Account) -> None:
    if not may_open_campaigns(account):
        raise Forbidden("On this server, opening a campaign needs its host’s permission.")


def context_processor(request: HttpRequest) -> dict[str, dict[str, Callable[[], object]]]:
    """Callables, so that only a template that asks looks the user up."""
    user = getattr(request, "user", None)
    return {
        "sign_up_policy": {
            "is_open": sign_up_is_open,
            "awaits_first_account": awaits_first_account,
            "may_sign_up": lambda: sign_up_is_open() or may_be_the_first(request),
            "keyed_path": lambda: has_first_account_key(request) and first_account_path(),
            "may_open_campaigns": lambda: isinstance(user, Account) and may_open_campaigns(user),
        }
    }
