"""Signing up, in and out, and the pages for an account's password, devices and API tokens."""

import logging
from time import time

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import (
    forms,
    one_time_links,
    ownership,
    sign_up_policy,
    throttle,
    tokens,
    users,
)
from campaigns.accounts.access import account_of
from campaigns.accounts.selectors.campaigns import campaigns_of
from campaigns.accounts.sessions import close_streams_of
from campaigns.models import Account
from campaigns.models.accounts import as_handle
from campaigns.web.http import origin, posted, status_of
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

_RESET_UNTIL = "password reset until"
_RESET_SECONDS = 60 * 60
MAX_TOKENS = 50


def last_played_url(account: Account) -> str:
    campaigns = campaigns_of(account)
    return campaigns[0].url if campaigns else reverse("home")


def allow_password_reset(request: HttpRequest) -> None:
    """For a while, this browser may set a password without knowing the old one."""
    request.session[_RESET_UNTIL] = time() + _RESET_SECONDS


def sign_up(request: HttpRequest) -> HttpResponse:
    claiming = ownership.has_claim_key(request)
    if request.user.is_authenticated:
        return _claim(request) if claiming else redirect("account")
    form = forms.Credentials(posted(request))
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            if not sign_up_policy.may_sign_up(request):
                sign_up_policy.refuse_the_uninvited(request)
            throttle.NEW_ACCOUNTS.count(throttle.address(request))
            account = Account(may_referee=sign_up_policy.awaits_first_account())
            users.set_credentials(account, **form.cleaned_data)
            auth.login(request, ownership.make_owner(account) if claiming else account)
            return redirect("home")
        except Refusal as refusal:
            form.refuse(refusal)
            status = status_of(refusal)
    return render(request, "accounts/welcome.html", {"form": form}, status=status)


def _claim(request: HttpRequest) -> HttpResponse:
    """It asks first, since the browser may be signed in as a player who borrowed the laptop."""
    if request.method != "POST":
        return render(request, "accounts/claim.html")
    return redirect(last_played_url(ownership.make_owner(account_of(request))))


def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignIn(posted(request))
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            account = _authenticate(request, **form.cleaned_data)
        except Refusal as refusal:
            form.refuse(refusal)
            status = status_of(refusal)
        else:
            auth.login(request, account)
            next_url = request.GET.get("next", "")
            ours = next_url.startswith("/") and url_has_allowed_host_and_scheme(next_url, None)
            return redirect(next_url if ours else last_played_url(account))
    return render(request, "accounts/sign_in.html", {"form": form}, status=status)


def _authenticate(request: HttpRequest, *, name: str, password: str) -> Account:
    handle, address = as_handle(name), throttle.address(request)
    attempts = (
        throttle.PASSWORD_FROM_ONE_PLACE.count(handle, address),
        throttle.PASSWORDS_OF_ANYONE.count(address),
        throttle.PASSWORD_FROM_ANYWHERE.count(handle),
    )
    account = auth.authenticate(request, handle=handle, password=password)
    if not isinstance(account, Account):
        # Without the name, which is sometimes a password typed in the wrong box.
        logger.warning("Wrong password from %s", address)
        raise Refusal("That name and password do not match.")
    for attempt in attempts:
        attempt.delete()
    return account


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    account = request.user.pk
    auth.logout(request)
    if account:
        close_streams_of(str(account))
    return redirect("home")


@never_cache
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    proven = not account.has_usable_password() or time() < request.session.get(_RESET_UNTIL, 0)
    form = (
        forms.Credentials(posted(request), initial={"name": account.name})
        if proven
        else forms.NewCredentials(account, posted(request))
    )
    if form.is_valid():
        try:
            # On a copy, so that a refused name is not shown as theirs.
            changed = users.set_credentials(
                Account.objects.get(pk=account.pk),
                name=form.cleaned_data["name"],
                password=form.cleaned_data["password"],
            )
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            request.session.pop(_RESET_UNTIL, None)
            auth.update_session_auth_hash(request, changed)
            close_streams_of(account.pk)
            messages.success(request, f"Saved. Sign in on any other device as {changed.name}.")
            return redirect("account")
    context = {"form": form, "has_password": account.has_usable_password()}
    return render(request, "accounts/account.html", context, status=422 if form.errors else 200)


@never_cache
@require_POST
@login_required
def device_link(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Open this on your other device",
        "text": "It signs in as you, once, within the next hour. Show it to nobody else.",
        "link": origin(request) + one_time_links.issue(account=account_of(request)),
        "back": reverse("account"),
    }
    return render(request, "accounts/link.html", context)


@never_cache
@login_required
def token_page(request: HttpRequest) -> HttpResponse:
    account, secret = account_of(request), ""
    form = forms.NewToken(posted(request))
    if form.is_valid() and account.tokens.count() >= MAX_TOKENS:
        form.add_error(None, f"An account keeps {MAX_TOKENS} tokens. Revoke one first.")
    if form.is_valid():
        # No redirect follows, since carrying the token to the next page would mean storing it.
        secret, form = tokens.issue(account, name=form.cleaned_data["name"]), forms.NewToken()
    listed = account.tokens.order_by("-created_at").values("id", "name", "created_at", "used_at")
    context = {"form": form, "secret": secret, "tokens": listed}
    return render(request, "accounts/tokens.html", context, status=422 if form.errors else 200)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token: str) -> HttpResponse:
    if found := account_of(request).tokens.filter(id=token).first():
        found.delete()
        messages.success(request, f"The token “{found.name}” no longer works.")
    return redirect("tokens")
