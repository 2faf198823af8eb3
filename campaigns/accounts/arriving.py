"""Arriving by a link: an invite, a sign-in link, or a reissued seat."""

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import opening
from campaigns.accounts import forms, invites, links, people, throttle
from campaigns.accounts.signing_in import where_they_left_off
from campaigns.models import Account, OneTimeLink
from campaigns.pages.access import account_of, explains_refusals
from rules.games import all_games
from rules.refusal import NotFound
from rules.words import listed

_USED = "This link has been used or has run out. Ask for a new one."


def account_or_guest(request: HttpRequest, name: str) -> Account:
    if request.user.is_authenticated:
        return account_of(request)
    throttle.NEW_ACCOUNTS.count(throttle.address(request))
    guest = people.make_guest(name)
    auth.login(request, guest)
    return guest


@never_cache
@explains_refusals
def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign = invites.campaign_for(request, invite)
    known = account_of(request) if request.user.is_authenticated else None
    if known and campaign.members.filter(account=known, removed=False).exists():
        return redirect("resume", campaign.id)
    posted = request.POST if request.method == "POST" else None
    form = forms.YourName(posted, initial={"name": known.name if known else ""})
    form.fields["name"].widget.attrs["autofocus"] = True
    if waiting := [member.name for member in opening.waiting_places(campaign)]:
        form.fields["name"].help_text = (
            f"Played in this campaign before? Give your name as {listed(waiting, 'or')} "
            "to take that seat again, with its characters."
        )
    if form.is_valid():
        name = form.cleaned_data["name"]
        opening.join(campaign, account_or_guest(request, name), name=name)
        return redirect("resume", campaign.id)
    context = {"form": form, "name": campaign.name, "game": all_games()[campaign.game].name}
    context["here"] = request.path
    return render(request, "accounts/join.html", context, status=422 if form.errors else 200)


@never_cache
@explains_refusals
def enter(request: HttpRequest, token: str) -> HttpResponse:
    attempt = throttle.INVITES_AND_LINKS.count(throttle.address(request))
    link = links.find(token)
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
    if not links.use_up(link):
        raise NotFound(_USED)
    if link.member:
        account = account_or_guest(request, link.member.name)
        return redirect("resume", opening.take_over(link.member, account).campaign_id)
    auth.login(request, link.account)
    return redirect(where_they_left_off(account_of(request)))
