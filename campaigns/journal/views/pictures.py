"""Sending and showing the pictures of a page."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.execution import perform
from campaigns.engine.viewer import Sight
from campaigns.journal.selectors.pages import page_facts, picture_file
from campaigns.live.views.pages import live_page
from campaigns.web.http import status_of
from rules.refusal import Refusal
from sheets.pictures import check_picture_size


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def add(request: HttpRequest, sight: Sight, page: str) -> HttpResponse:
    facts = page_facts(sight, page)
    typed = {name: request.POST[name] for name in ("caption", "secret") if name in request.POST}
    context = {"page": facts, "referee": sight.member.referee, **typed}
    if request.method != "POST":
        return live_page(request, sight, "journal/picture.html", context)
    order = {"command": "add_page_picture", "page": page, **typed}
    if key := request.POST.get("key"):
        order["key"] = key
    try:
        perform(sight.member, {**order, "picture": _uploaded(request)})
    except Refusal as refusal:
        context["refusal"] = refusal
        return live_page(request, sight, "journal/picture.html", context, status=status_of(refusal))
    return redirect(facts.url)


@require_safe
@at_table
def show(request: HttpRequest, sight: Sight, page: str, picture: str) -> HttpResponse:
    return HttpResponse(picture_file(sight, page, picture), content_type="image/webp")


def _uploaded(request: HttpRequest) -> bytes:
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal("Choose a picture first.", field="picture")
    check_picture_size(upload.size or 0)
    return b64encode(upload.read())
