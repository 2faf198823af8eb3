"""The page of someone who waits for a seat, or has lost one."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.accounts.access import account_of, renders_refusals
from campaigns.accounts.commands import seat_requests
from campaigns.accounts.selectors.campaigns import campaigns_of
from campaigns.accounts.selectors.former_seats import former_seats, own_requests
from campaigns.accounts.views.invites import LAST_INVITE
from campaigns.models import Campaign
from campaigns.web.http import from_htmx, redirect_page


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@renders_refusals
def seat(request: HttpRequest, campaign: str) -> HttpResponse:
    account = account_of(request)
    asked = own_requests(account).get(campaign)
    if from_htmx(request):
        waits = asked and not asked.refused
        return HttpResponse(status=204) if waits else redirect_page(request, request.path)
    former = former_seats(account).get(campaign)
    if request.method == "POST":
        if asked and "withdraw" in request.POST:
            seat_requests.withdraw(account, campaign)
            return redirect(request.path if former else request.session.get(LAST_INVITE, "home"))
        if former and former.member and "ask" in request.POST:
            seat_requests.ask(Campaign.objects.get(id=campaign), former.member, account)
        return redirect(request.path)
    table = next((place.url for place in campaigns_of(account) if place.id == campaign), "")
    if not (asked or former):
        return redirect(table or "home")
    context = {"asked": asked, "former": former, "table": table}
    return render(request, "accounts/seat.html", context)
