"""View decorators: who is asking, at which table, and how a refusal is shown."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from campaigns.accounts.selectors.viewer import NoSeat, viewer_for
from campaigns.engine.viewer import Viewer
from campaigns.models import Account
from campaigns.web.http import from_script, status_of
from campaigns.web.rate_limit import check_rate_limit
from rules.refusal import NotFound, Refusal

P = ParamSpec("P")


def account_of(request: HttpRequest) -> Account:
    assert isinstance(request.user, Account), "the view must require a signed-in person"
    return request.user


def renders_refusals(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    @wraps(view)
    def explaining(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            if isinstance(refusal, NoSeat) and not from_script(request):
                return render(request, "accounts/seat.html", {"former": refusal.former}, status=404)
            template = "web/refusal.html" if from_script(request) else "web/refused.html"
            return render(request, template, {"refusal": refusal}, status=status_of(refusal))

    return explaining


def campaign_view(
    view: Callable[Concatenate[HttpRequest, Viewer, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """For a view under a campaign's address. It is given the member's sight of the campaign."""

    @renders_refusals
    @wraps(view)
    def seated(
        request: HttpRequest, /, campaign: str, *args: P.args, **kw: P.kwargs
    ) -> HttpResponse:
        if not request.user.is_authenticated:
            if request.method == "GET" and not from_script(request):
                return redirect_to_login(request.get_full_path())
            raise NotFound("You are signed out. Sign in again in another tab, then try once more.")
        if request.method == "POST":
            check_rate_limit(account_of(request).id)
        _keep_signed_in(request)
        response = view(request, viewer_for(account_of(request), campaign), *args, **kw)
        add_never_cache_headers(response)
        return response

    return seated


def _keep_signed_in(request: HttpRequest) -> None:
    """Saving the session renews its cookie, so a guest who keeps playing is never locked out."""
    month = f"{timezone.now():%Y-%m}"
    if (
        request.method == "GET"
        and not from_script(request)
        and request.session.get("seen") != month
    ):
        request.session["seen"] = month
