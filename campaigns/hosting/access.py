"""Who may use the owner's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Literal

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.accounts.access import View, account_of, renders_refusals
from campaigns.web.http import from_this_computer, is_loopback
from rules.refusal import Forbidden


def owner_view(*methods: Literal["GET", "POST"]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else methods)
        @never_cache
        @login_required
        @renders_refusals
        @wraps(view)
        def wrapper(request: HttpRequest, /, **ids: str) -> HttpResponse:
            if not account_of(request).is_owner:
                raise Forbidden("This is for whoever runs the server.")
            return view(request, **ids)

        return wrapper

    return decorate


def is_owner_at_laptop(request: HttpRequest) -> bool:
    """By its loopback address, which the switch cannot cut off."""
    direct = from_this_computer(request) and is_loopback(f"//{request.get_host()}")
    return direct and account_of(request).is_owner
