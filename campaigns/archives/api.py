"""API routes that export a campaign or a character as a zip file, and import one."""

from functools import partial
from tempfile import TemporaryFile
from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status

from campaigns.accounts import throttle
from campaigns.api.requests import caller, viewer_of
from campaigns.api.schemas import file_content, gives_file
from campaigns.archives import export
from campaigns.archives.commands.archive_import import restore_archive
from campaigns.archives.markdown_export import write_markdown
from campaigns.archives.validation import refuse_if_oversized
from campaigns.archives.views import download
from campaigns.play.api import Campaign, campaign_response
from campaigns.web.request_limits import MEGABYTE

router = Router(tags=["Archives"], exclude_unset=True)

_ZIP = "application/zip"


@router.post(
    "/campaigns/import",
    response={201: Campaign},
    openapi_extra={"requestBody": {"required": True, "content": file_content(_ZIP)}},
)
def import_archive(request: HttpRequest) -> Status[Campaign]:
    """Make a new campaign of an archive, with you as its referee. A character's gets a solo one."""
    throttle.IMPORTS.count(caller(request).id)
    with TemporaryFile() as file:
        while chunk := request.read(MEGABYTE):
            file.write(chunk)
            refuse_if_oversized(file.tell())
        founder = restore_archive(file, caller(request))
    return Status(201, campaign_response(viewer_of(request, founder.campaign_id)))


@router.get("/campaigns/{campaign}/export", openapi_extra=gives_file(_ZIP))
def export_campaign(
    request: HttpRequest, campaign: str, kind: Literal["own-copy", "markdown"] | None = None
) -> HttpResponse:
    """For a referee the whole archive, and for a player their own copy, unless `kind` is given."""
    viewer = viewer_of(request, campaign)
    if kind == "markdown":
        return download(request, viewer, write_markdown)
    whole = viewer.referee and kind is None
    return download(request, viewer, export.write_campaign if whole else export.write_own_copy)


@router.get("/campaigns/{campaign}/characters/{character}/export", openapi_extra=gives_file(_ZIP))
def export_character(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    """One of your characters, as an archive."""
    viewer = viewer_of(request, campaign)
    return download(request, viewer, partial(export.write_character, character))
