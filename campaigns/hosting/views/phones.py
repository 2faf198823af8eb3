"""The switch for phones, and what stands with it beside an invite."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.accounts import ownership
from campaigns.accounts.access import account_of
from campaigns.hosting import phones
from campaigns.hosting.access import is_owner_at_laptop, owner_view
from campaigns.web import network
from campaigns.web.http import is_loopback, origin
from rules.refusal import Forbidden


@require_safe
@never_cache
@login_required
def beside_the_invite(request: HttpRequest) -> HttpResponse:
    """Loaded apart from the invite's panel, which all the referees of a campaign share."""
    invite = request.GET.get("invite", "").rpartition("/")[2]
    here, public = origin(request), network.public_url()
    context = {
        "phones": phones.phones_now() if is_owner_at_laptop(request) else None,
        "polls": True,
        "next": urlsplit(request.headers.get("HX-Current-URL", "")).path,
        "link": here + reverse("join", args=[invite]) if invite.isalnum() else "",
        "unreachable": is_loopback(here),
        "has_switch": settings.KIWF_PHONES == "switch",
        "has_owner": ownership.owner,
        "offers_tunnel": account_of(request).is_owner and not public,
    }
    return render(request, "hosting/beside_the_invite.html", context)


@owner_view("POST")
def switch(request: HttpRequest) -> HttpResponse:
    if not is_owner_at_laptop(request):
        raise Forbidden("Phones are let in from the computer that runs the server.")
    if "off" in request.POST:
        phones.keep_phones_out()
    else:
        phones.let_phones_join(request.POST.get("adapter"))
    back = request.POST.get("next", "")
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(f"{back}#invite" if ours and back.isprintable() else "server")


@owner_view("GET")
def arrival(request: HttpRequest) -> HttpResponse:
    """Polled until a phone has come, or the laptop has moved to another network."""
    now = phones.phones_now()
    if request.GET.get("at", "") != (now.adapter.ip if now.adapter else ""):
        return HttpResponseClientRefresh()
    if now.arrived:
        return render(request, "hosting/arrival.html", {"phones": now})
    return HttpResponse(status=204)
