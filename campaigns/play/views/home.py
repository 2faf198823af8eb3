"""The front door: a welcome, or one's campaigns and characters."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.accounts import forms, sign_up_policy
from campaigns.accounts.access import account_of, renders_refusals
from campaigns.accounts.commands.campaigns import empty_solo, open_campaign
from campaigns.accounts.selectors.campaigns import (
    campaigns_of,
    deleted_campaigns,
    deleted_solo_characters,
    solo_characters_of,
)
from campaigns.accounts.selectors.former_seats import former_seats, own_requests
from campaigns.accounts.views.invites import account_or_guest
from campaigns.accounts.views.sign_in import sign_up
from campaigns.play.notices import HOME_NOTICES
from campaigns.web.http import posted


@never_cache
@renders_refusals
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return sign_up(request)
    account = account_of(request)
    form = forms.NewCampaign(posted(request))
    if form.is_valid():
        return redirect("table", open_campaign(account, **form.cleaned_data).campaign_id)
    context = {
        "form": form,
        "campaigns": campaigns_of(account),
        "characters": solo_characters_of(account),
        "deleted": deleted_campaigns(account),
        "deleted_characters": deleted_solo_characters(account),
        "requests": own_requests(account).values(),
        "former_seats": former_seats(account).values(),
        "notices": [*filter(None, (notice(account) for notice in HOME_NOTICES))],
        "has_password": account.has_usable_password(),
    }
    return render(request, "play/home.html", context, status=422 if form.errors else 200)


@never_cache
@renders_refusals
def solo(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        sign_up_policy.refuse_the_uninvited()
    form_class = forms.WhichGame if request.user.is_authenticated else forms.GuestAndGame
    form = form_class(posted(request))
    if form.is_valid():
        account = account_or_guest(request, form.cleaned_data.get("name", ""))
        return redirect("new_character", empty_solo(account, form.cleaned_data["game"]).campaign_id)
    return render(request, "play/solo.html", {"form": form}, status=422 if form.errors else 200)
