"""Taking a campaign away, bringing one in, and deleting."""

from functools import partial
from zoneinfo import available_timezones

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import throttle
from campaigns.accounts.access import account_of, campaign_view, renders_refusals
from campaigns.archives import forms, writers
from campaigns.archives.commands import campaign_deletion
from campaigns.archives.commands.restore import restore_archive
from campaigns.archives.markdown_export import FOLDERS, write_markdown
from campaigns.archives.selectors import chronicle as chronicle_selectors
from campaigns.archives.selectors import rows
from campaigns.archives.selectors.recently_deleted import recently_deleted
from campaigns.archives.views.downloads import Writer, download
from campaigns.engine.viewer import Viewer
from campaigns.live.views.pages import render_page
from campaigns.web.http import status_of
from rules.refusal import NotFound, Refusal

_WRITERS: dict[str, Writer] = {
    "archive": writers.write_campaign,
    "own-copy": writers.write_own_copy,
    "markdown": write_markdown,
}


@campaign_view("GET")
def export_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {
        "referee": viewer.referee,
        "founder": viewer.member.founder,
        "deleted": recently_deleted(viewer),
        "solo": viewer.solo,
        "characters": [(one.id, one.name) for one in rows.exportable_characters(viewer)],
    }
    return render_page(request, viewer, "archives/export.html", context)


@campaign_view("POST")
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if "character" in request.POST:
        return download(
            request, viewer, partial(writers.write_character, request.POST["character"])
        )
    if request.POST.get("as") not in _WRITERS:
        raise NotFound("There is no such export.")
    # Without scripts no zone is sent, and the dates are in UTC.
    zone = request.POST.get("time_zone")
    with timezone.override(zone if zone in available_timezones() else None):
        return download(request, viewer, _WRITERS[request.POST["as"]])


@campaign_view("GET")
def chronicle(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = chronicle_selectors.chronicle(viewer)
    parts = [(FOLDERS[kind], pages) for kind, pages in found.pages]
    context = {"chronicle": found, "parts": parts}
    return render_page(request, viewer, "archives/chronicle.html", context)


@campaign_view("POST")
def delete_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_deletion.delete_campaign(viewer.member)
    name = viewer.campaign_name
    messages.success(request, f"{name} is deleted. You can restore it below for 30 days.")
    return redirect("home")


@require_POST
@login_required
@renders_refusals
def restore_campaign(request: HttpRequest, deleted: str) -> HttpResponse:
    campaign_deletion.restore_campaign(account_of(request), deleted)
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
