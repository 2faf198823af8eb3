"""Making, downloading and restoring the server's backups."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.accounts import ownership
from campaigns.accounts.access import account_of
from campaigns.hosting import backups, forms
from campaigns.hosting.access import owner_view
from campaigns.hosting.views.server import render_server_page
from campaigns.models import Account
from campaigns.web.downloads import zip_response
from rules.refusal import Refusal


@owner_view("POST")
def back_up(request: HttpRequest) -> HttpResponse:
    try:
        backups.back_up()
    except Refusal as refusal:
        return render_server_page(request, 422, backup_refusal=refusal.sentence)
    messages.success(request, "Backed up.")
    return redirect("server")


@owner_view("GET")
def download(request: HttpRequest, backup: str) -> HttpResponse:
    path = backups.backup_named(backup).path
    return zip_response(request, path.open("rb"), path.name)


@owner_view("GET", "POST")
def restore(request: HttpRequest) -> HttpResponse:
    own = backups.backup_named(request.GET["backup"]) if "backup" in request.GET else None
    bound = (request.POST, request.FILES) if request.method == "POST" else ()
    form = forms.Restore(*bound, needs_file=own is None)
    if form.is_valid():
        try:
            with own.path.open("rb") if own else form.cleaned_data["file"] as file:
                backups.restore(file)
        except Refusal as refusal:
            form.add_error(None, f"{refusal.sentence} Nothing was changed.")
        else:
            return _sign_in_again(request)
    context = {"form": form, "backup": own}
    return render(request, "hosting/restore.html", context, status=422 if form.errors else 200)


def _sign_in_again(request: HttpRequest) -> HttpResponse:
    """Whoever restored it stays the owner, although the accounts are now the backup's."""
    account = Account.objects.filter(id=account_of(request).id).first() or ownership.owner()
    auth.logout(request)
    messages.success(request, "Restored. What the server held before is among its backups.")
    if account is None:
        return redirect(ownership.claim_path())
    auth.login(request, ownership.make_owner(account))
    return redirect("server")
