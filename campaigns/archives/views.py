"""The views for exporting, importing, and deleting a campaign or an account."""

from functools import partial
from tempfile import TemporaryFile
from zoneinfo import available_timezones

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import throttle
from campaigns.accounts.access import account_of, campaign_view, renders_refusals
from campaigns.accounts.selectors.viewer import viewer_for
from campaigns.archives import forms
from campaigns.archives.commands import deletion
from campaigns.archives.commands import deletion as deletion_commands
from campaigns.archives.commands.archive_import import restore_archive
from campaigns.archives.commands.erasure import erase_removed
from campaigns.archives.export import Writer, write_campaign, write_character, write_own_copy
from campaigns.archives.markdown_export import FOLDERS, write_markdown
from campaigns.archives.panels import LOCATION, ExportPage
from campaigns.archives.selectors import chronicle as chronicle_selectors
from campaigns.archives.selectors.deletion import deletion_preview
from campaigns.engine.db import transactions
from campaigns.engine.viewer import Viewer
from campaigns.live.views import render_page
from campaigns.web.downloads import zip_response
from campaigns.web.file_names import file_name
from campaigns.web.http import posted, status_of
from rules.refusal import NotFound, Refusal

_WRITERS: dict[str, Writer] = {
    "archive": write_campaign,
    "own-copy": write_own_copy,
    "markdown": write_markdown,
}


@campaign_view("GET")
def export_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.referee:
        return redirect(f"{viewer.url('settings')}#export")
    return render_page(request, viewer, "archives/export_page.html", page=ExportPage(), at=LOCATION)


@campaign_view("POST")
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if "character" in request.POST:
        write = partial(write_character, request.POST["character"])
        return download(request, viewer, write)
    if request.POST.get("as") not in _WRITERS:
        raise NotFound("There is no such export.")
    # Without JavaScript no zone is sent, and the dates are in UTC.
    zone = request.POST.get("time_zone")
    with timezone.override(zone if zone in available_timezones() else None):
        return download(request, viewer, _WRITERS[request.POST["as"]])


@campaign_view("GET")
def chronicle_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = chronicle_selectors.chronicle(viewer)
    parts = [(FOLDERS[kind], pages) for kind, pages in found.pages]
    context = {"chronicle": found, "parts": parts}
    return render_page(request, viewer, "archives/chronicle.html", context, at=LOCATION)


@campaign_view("POST")
def delete_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    deletion.delete_campaign(viewer.member)
    name = viewer.campaign_name
    messages.success(request, f"{name} is deleted. You can restore it below for 30 days.")
    return redirect("home")


@require_POST
@login_required
@renders_refusals
def restore_campaign(request: HttpRequest, deleted: str) -> HttpResponse:
    deletion.restore_campaign(account_of(request), deleted)
    return redirect("resume", deleted)


@never_cache
@login_required
def import_archive(request: HttpRequest) -> HttpResponse:
    form = forms.Upload(*((request.POST, request.FILES) if request.method == "POST" else ()))
    status = 422 if form.errors else 200
    if form.is_valid():
        try:
            throttle.IMPORTS.count(account_of(request).id)
            founder = restore_archive(form.cleaned_data["archive"].file, account_of(request))
        except Refusal as refusal:
            form.add_error("archive", f"{refusal.sentence} Nothing was imported.")
            status = status_of(refusal)
        else:
            if not founder.campaign.solo:
                messages.success(request, "Imported. Players take their seats again by the invite.")
            return redirect("resume" if founder.campaign.solo else "people", founder.campaign_id)
    return render(request, "archives/import.html", {"form": form}, status=status)


@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    form = forms.ConfirmDeletion(account, posted(request))
    if form.is_valid():
        deletion_commands.delete_account(account)
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    context = {"form": form, "preview": deletion_preview(account)}
    status = 422 if form.errors else 200
    return render(request, "archives/delete_account.html", context, status=status)


def download(request: HttpRequest, viewer: Viewer, write: Writer) -> HttpResponse:
    """The file is written to disk first, so that no transaction waits on a slow client."""
    erase_removed(viewer.member.campaign)
    file = TemporaryFile()  # noqa: SIM115  The response closes it.
    try:
        with transactions.read_snapshot():
            # Read again, so that the campaign's own row is of the same snapshot as the rest.
            name = write(viewer_for(viewer.member.account, viewer.campaign_id), file)
    except BaseException:
        file.close()
        raise
    return zip_response(request, file, f"{file_name(name)}.zip")
