"""The pages that lead to a seat: an invite, a one-time link, and waiting for the referee."""

from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.accounts import forms, one_time_links, throttle, users
from campaigns.accounts.access import account_of, renders_refusals
from campaigns.accounts.commands import membership
from campaigns.accounts.commands.seats import request_seat, withdraw_request
from campaigns.accounts.selectors.campaigns import campaigns_of
from campaigns.accounts.selectors.seats import (
    SeatView,
    former_seats,
    own_requests,
    seats_to_ask_for,
)
from campaigns.accounts.views.account import allow_password_reset, last_played_url
from campaigns.models import Account, Campaign, OneTimeLink
from campaigns.web.http import from_htmx, posted, redirect_page
from rules.games import all_games
from rules.refusal import NotFound

# In the session: where whoever asks for the wrong seat goes to pick again.
LAST_INVITE = "invite"
_USED = "This link has been used or has run out. Ask for a new one."


def account_or_guest(request: HttpRequest, name: str) -> Account:
    if request.user.is_authenticated:
        return account_of(request)
    throttle.NEW_ACCOUNTS.count(throttle.address(request))
    guest = users.make_guest(name)
    auth.login(request, guest)
    return guest


@never_cache
@renders_refusals
def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign = membership.campaign_for_invite(request, invite)
    known = account_of(request) if request.user.is_authenticated else None
    own = campaign.members.filter(account=known).first() if known else None
    seats = seats_to_ask_for(campaign, own)
    if "seat" in request.POST:
        return _request_seat(request, campaign, seats)
    asked = own_requests(known).get(campaign.id) if known else None
    if asked and not asked.refused:
        return redirect(asked.url)
    if own and not own.removed:
        # They may have joined again by mistake. Of two namesakes, the first did not.
        earlier = set(campaign.members.filter(created_at__lt=own.created_at).values_list("id"))
        table = reverse("resume", args=[campaign.id])
        theirs = [seat for seat in seats if seat.goes_by(own.name) and (seat.member,) in earlier]
        if theirs or (seats and "returning" in request.GET):
            return _which_seat(request, campaign, theirs or seats, named=bool(theirs), table=table)
        return redirect(table)
    if seats and "returning" in request.GET:
        return _which_seat(request, campaign, seats, named=False)
    return _name_and_join(request, campaign, seats)


def _name_and_join(request: HttpRequest, campaign: Campaign, seats: list[SeatView]) -> HttpResponse:
    form = forms.YourName(posted(request), initial={"name": getattr(request.user, "name", "")})
    form.fields["name"].widget.attrs["autofocus"] = True
    if form.is_valid():
        name = form.cleaned_data["name"]
        theirs = [seat for seat in seats if seat.goes_by(name)]
        if theirs and "new" not in request.POST:
            return _which_seat(request, campaign, theirs, named=True, typed=name)
        membership.join(campaign, _account_named(request, name), name=name)
        return redirect("resume", campaign.id)
    context = {
        "form": form,
        "name": campaign.name,
        "game": all_games()[campaign.game].name,
        "here": request.path,
        "seats": bool(seats),
    }
    return render(request, "accounts/join.html", context, status=422 if form.errors else 200)


def _which_seat(
    request: HttpRequest, campaign: Campaign, seats: list[SeatView], *, named: bool, **more: str
) -> HttpResponse:
    only = seats[0] if named and len(seats) == 1 else None
    context = {"name": campaign.name, "here": request.path, "seats": seats, "only": only, **more}
    return render(request, "accounts/returning.html", context)


def _request_seat(request: HttpRequest, campaign: Campaign, seats: list[SeatView]) -> HttpResponse:
    seat = next((seat for seat in seats if seat.member == request.POST["seat"]), None)
    if seat is None:
        raise NotFound("That seat cannot be asked for. Open the invite again.")
    throttle.SEAT_REQUESTS.count(throttle.address(request))
    request_seat(campaign, seat.member, _account_named(request, seat.name))
    request.session[LAST_INVITE] = request.path
    return redirect("seat", campaign.id)


def _account_named(request: HttpRequest, name: str) -> Account:
    """A guest who has only ever asked for a seat does not keep the name of that seat."""
    account = account_or_guest(request, name)
    signs_in = account.may_referee or account.has_usable_password()
    if account.name != name and not signs_in and not account.memberships.exists():
        account.name = name
        account.save(update_fields=["name"])
    return account


@never_cache
@renders_refusals
def enter(request: HttpRequest, token: str) -> HttpResponse:
    attempt = throttle.INVITES_AND_LINKS.count(throttle.address(request))
    link = one_time_links.find(token)
    if link is None:
        raise NotFound(_USED)
    attempt.delete()
    # Asking first keeps a chat program's preview from using the link up, and keeps a guest from
    # being signed out of the only device that knows them.
    harmless = not request.user.is_authenticated or request.user.pk == link.account_id
    if request.method == "POST" or (request.method == "GET" and link.from_shell and harmless):
        return _follow(request, link)
    context = {
        "name": (link.member or link.account or Account()).name,
        "campaign": link.member.campaign.name if link.member else "",
        "switching": link.account_id and not harmless,
    }
    return render(request, "accounts/enter.html", context)


@transaction.atomic
def _follow(request: HttpRequest, link: OneTimeLink) -> HttpResponse:
    if not one_time_links.consume(link):
        raise NotFound(_USED)
    if link.member:
        account = account_or_guest(request, link.member.name)
        return redirect("resume", membership.take_over(link.member, account).campaign_id)
    auth.login(request, link.account)
    if link.from_shell:
        allow_password_reset(request)
    return redirect(last_played_url(account_of(request)))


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
            withdraw_request(account, campaign)
            return redirect(request.path if former else request.session.get(LAST_INVITE, "home"))
        if former and former.member and "ask" in request.POST:
            request_seat(Campaign.objects.get(id=campaign), former.member, account)
        return redirect(request.path)
    table = next((place.url for place in campaigns_of(account) if place.id == campaign), "")
    if not (asked or former):
        return redirect(table or "home")
    context = {"asked": asked, "former": former, "table": table}
    return render(request, "accounts/seat.html", context)
