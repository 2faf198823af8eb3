"""The Server page, with its forms for the public address and for who may open campaigns."""

from importlib.metadata import version

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.accounts import one_time_links, sign_up_policy, users
from campaigns.archives.backups import backup_folder
from campaigns.engine.db import transactions
from campaigns.hosting import forms
from campaigns.hosting.access import is_owner_at_laptop, owner_view
from campaigns.hosting.backups import all_backups
from campaigns.hosting.phones import phones_now
from campaigns.models import Account
from campaigns.web import network
from campaigns.web.http import origin
from rules.refusal import Forbidden, NotFound


@owner_view("GET")
def server_page(request: HttpRequest) -> HttpResponse:
    return render_server_page(request)


def render_server_page(request: HttpRequest, status: int = 200, **more: object) -> HttpResponse:
    referees = (one for one in users.allowed_referees() if one.is_owner or one.handle != users.DEMO)
    context = {
        "version": version("kiwf-table"),
        "database": transactions.description(),
        "fixed_url": settings.KIWF_URL,
        "origin": origin(request),
        "phones": phones_now() if is_owner_at_laptop(request) else None,
        "next": reverse("server"),
        "port": settings.KIWF_PORT,
        "public_url": network.public_url(),
        "address_form": forms.PublicAddress(initial={"address": network.public_url()}),
        "report": backup_folder.backup_report(),
        "folder": backup_folder.folder(),
        "backups": all_backups(),
        "policy": sign_up_policy.policy(),
        "policy_is_set": bool(settings.KIWF_SIGN_UP),
        "referees": [(account, users.roles_of(account)) for account in referees],
        "referee_form": forms.NewReferee(),
    }
    return render(request, "hosting/server.html", context | more, status=status)


@owner_view("POST")
def set_public_address(request: HttpRequest) -> HttpResponse:
    if settings.KIWF_URL:
        raise Forbidden("This server’s address is set by KIWF_URL.")
    form = forms.PublicAddress({} if "forget" in request.POST else request.POST)
    if not form.is_valid():
        return render_server_page(request, 422, address_form=form)
    network.choose(public_url=(address := form.cleaned_data["address"]))
    if address:
        messages.success(request, f"Friends can reach {address}. Send them your campaign’s invite.")
    else:
        messages.success(request, "The server answers to no tunnel now.")
    return redirect("server")


@owner_view("POST")
def change_referees(request: HttpRequest) -> HttpResponse:
    if picked := request.POST.get("allow") or request.POST.get("remove"):
        account = Account.objects.filter(id=picked).exclude(handle__regex=users.PLACEHOLDER).first()
        if account is None:
            raise NotFound("That account has been deleted.")
        return _let_referee(request, account, allowed="allow" in request.POST)
    form = forms.NewReferee(request.POST)
    if not form.is_valid():
        return render_server_page(request, 422, referee_form=form)
    name = form.cleaned_data["name"]
    if "new" in request.POST:
        return _new_referee(request, name)
    found = [(account, users.roles_of(account)) for account in users.all_named(name)]
    return render(request, "hosting/which_referee.html", {"name": name, "found": found})


def _let_referee(request: HttpRequest, account: Account, *, allowed: bool) -> HttpResponse:
    users.let_referee(account, allowed=allowed)
    said = "may open campaigns" if allowed else "may open no more campaigns, and keeps their own"
    messages.success(request, f"{account.name} {said}.")
    return redirect("server")


def _new_referee(request: HttpRequest, name: str) -> HttpResponse:
    """A guest, so that the link is never to an account that somebody has already."""
    account = users.let_referee(users.make_guest(name), allowed=True)
    context = {
        "title": f"Send this to {name}",
        "text": "It signs in as them, once, within the next hour.",
        "link": origin(request) + one_time_links.issue(account=account),
        "back": reverse("server"),
    }
    return render(request, "accounts/link.html", context)
