"""Sending and showing the pictures of a page."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.access import campaign_view
from campaigns.engine.execution import execute_command
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.pages import page_facts, picture_file
from campaigns.live.views import render_page
from campaigns.web.http import status_of
from rules.refusal import Refusal
from sheets.pictures import check_picture_size


@campaign_view("GET", "POST")
def add(request: HttpRequest, viewer: Viewer, page: str) -> HttpResponse:
    facts = page_facts(viewer, page)
    typed = {name: request.POST[name] for name in ("caption", "secret") if name in request.POST}
    context = {"page": facts, "referee": viewer.referee, **typed}
    if request.method != "POST":
        return render_page(request, viewer, "journal/picture.html", context)
    order = {"command": "add_page_picture", "page": page, **typed}
    if key := request.POST.get("key"):
        order["key"] = key
    try:
        execute_command(viewer.member, {**order, "picture": _uploaded(request)})
    except Refusal as refusal:
        context["refusal"] = refusal
        return render_page(
            request, viewer, "journal/picture.html", context, status=status_of(refusal)
        )
    return redirect(facts.url)


@campaign_view("GET")
def show(request: HttpRequest, viewer: Viewer, page: str, picture: str) -> HttpResponse:
    return HttpResponse(picture_file(viewer, page, picture), content_type="image/webp")


def _uploaded(request: HttpRequest) -> bytes:
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal("Choose a picture first.", field="picture")
    check_picture_size(upload.size or 0)
    return b64encode(upload.read())
