"""View decorators: authentication, the viewer of a campaign, and rendering refusals."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, Literal, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods

from campaigns.accounts.selectors.viewer import NoSeat, viewer_for
from campaigns.models import Account
from campaigns.web.http import from_script, status_of
from campaigns.web.request_limits import check_rate_limit
from rules.refusal import NotFound, Refusal

P = ParamSpec("P")
View = Callable[..., HttpResponse]

SIGNED_OUT = "You are signed out. Sign in again in another tab, then try once more."


def account_of(request: HttpRequest) -> Account:
    assert isinstance(request.user, Account), "the view must require a signed-in person"
    return request.user


def renders_refusals(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            if isinstance(refusal, NoSeat) and not from_script(request):
                return render(request, "accounts/seat.html", {"former": refusal.former}, status=404)
            template = "web/refusal.html" if from_script(request) else "web/refused.html"
            return render(request, template, {"refusal": refusal}, status=status_of(refusal))

    return wrapper


def campaign_view(*methods: Literal["GET", "POST"]) -> Callable[[View], View]:
    """For `def view(request, viewer, ...)` under a campaign's address. GET allows HEAD too."""

    def decorate(view: View) -> View:
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else methods)
        @renders_refusals
        @wraps(view)
        def wrapper(request: HttpRequest, /, campaign: str, **ids: str) -> HttpResponse:
            is_page_load = request.method == "GET" and not from_script(request)
            if not request.user.is_authenticated:
                if is_page_load:
                    return redirect_to_login(request.get_full_path())
                raise NotFound(SIGNED_OUT)
            if request.method == "POST":
                check_rate_limit(account_of(request).id)
            if is_page_load:
                _renew_session(request)
            response = view(request, viewer_for(account_of(request), campaign), **ids)
            if "Cache-Control" not in response:
                add_never_cache_headers(response)
            return response

        return wrapper

    return decorate


def _renew_session(request: HttpRequest) -> None:
    """Saving the session renews its cookie, so a guest who keeps playing is never locked out."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("seen") != month:
        request.session["seen"] = month
