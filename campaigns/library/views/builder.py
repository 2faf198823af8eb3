"""The game builder. The server renders every state of its form, which holds all unsaved work."""

import json
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.library import designs
from campaigns.library.designs import PREFIX
from campaigns.library.selectors.options import Preview, builder_options, preview
from campaigns.live.destinations import SETTINGS
from campaigns.live.forms.draft import posted_draft, rearrange
from campaigns.live.forms.editor import GeneratedForm
from campaigns.web.http import redirect_page, status_of
from rules.refusal import Refusal, Stale
from rules.words import percent


@campaign_view("GET", "POST")
def builder(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = _Builder(request, viewer)
    return page.post() if request.method == "POST" else page.render()


@campaign_view("GET")
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    design = builder_options(viewer).design
    name = f"{slugify(design.name, allow_unicode=True) or 'design'}.json"
    return HttpResponse(
        designs.design_file(viewer.game, design),
        content_type="application/json; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


class _Builder:
    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        self.request, self.viewer, self.posted = request, viewer, request.POST
        self.saved = builder_options(viewer)
        self.version = self.posted.get("version") or designs.design_version(self.saved.design)
        self.edit = designs.DesignDraft(self.saved, self._began())
        self.tried = "tried" in self.posted
        self.refusal: Refusal | None = None
        self.file_refusal: Refusal | None = None
        self.focus = ""

    def _began(self) -> Any:
        with suppress(ValueError, TypeError, RecursionError, Refusal):
            return designs.read_design(self.saved, dict(json.loads(self.posted.get("began", ""))))
        return self.saved.design

    def post(self) -> HttpResponse:
        edit, pressed = self.edit, self.posted.get("press", "")
        edit.draft = posted_draft(edit.schema, self.posted, PREFIX)
        verb, _, which = pressed.partition(" ")
        starters = {str(at): design for at, design in enumerate(self.saved.starters())}
        if verb == "save":
            return self._save()
        if verb == "import":
            self._import()
        elif verb == "start" and which in starters:
            self._begin_from(self.saved.adopt(starters[which]))
        elif verb == "restore":
            self.focus = edit.restore(which)
        else:
            self.focus = rearrange(edit.schema, edit.draft, pressed, PREFIX)
        return self.render()

    def _begin_from(self, design: Any) -> None:
        self.edit, self.focus = designs.DesignDraft(self.saved, design), f"{PREFIX}name"

    def _import(self) -> None:
        """The page's script sends the file as text, with the rest of the form."""
        upload = self.request.FILES.get("file")
        content = (
            upload.read(designs.MAX_BYTES + 1) if upload else self.posted.get("file", "").encode()
        )
        try:
            self._begin_from(designs.read_design_file(self.viewer.game, self.saved, content))
        except Refusal as refusal:
            self.file_refusal = refusal

    def _form(self) -> GeneratedForm:
        request, edit = self.request, self.edit
        return GeneratedForm(request, self.viewer, edit.schema, PREFIX, edit.draft, edit.known)

    def _save(self) -> HttpResponse:
        self.tried = True
        try:
            design = designs.design_data(self.edit.options().design)
            self._form().send({"command": "set_design", "design": design, "version": self.version})
        except Refusal as refusal:
            self.refusal = refusal
            if isinstance(refusal, Stale):
                self.version = refusal.version
            return self.render()
        return redirect_page(self.request, f"{self.request.path}?saved")

    def _preview(self) -> tuple[Preview | None, Refusal | None, str]:
        """The preview, the first error, and what there is to save."""
        try:
            options = self.edit.options()
        except Refusal as refusal:
            return None, refusal, "The design is not finished."
        error = self.edit.first_error(options, blanks=self.tried)
        changes = options.changes_from(self.saved.design) if options != self.saved else ""
        return preview(self.viewer, options), error, changes

    def render(self) -> HttpResponse:
        edit, viewer = self.edit, self.viewer
        shown, error, unsaved = self._preview()
        rolls = shown.rolls if shown else ()
        odds = {roll.name: percent(roll.chance) for roll in rolls if roll.chance is not None}
        # An invalid field takes the focus, which belongs to whatever has just been pressed.
        marked = self.refusal or (None if self.focus or self.file_refusal else error)
        form = self._form()
        form.refusal, form.focus = marked, self.focus
        context = {
            "action": self.request.path,
            "version": self.version,
            "began": json.dumps(designs.design_data(edit.began)),
            "tried": self.tried,
            "starters": self.saved.starters(),
            "removed_rows": tuple(edit.removed_rows()),
            "file_refusal": self.file_refusal,
            "max_bytes": designs.MAX_BYTES,
            "preview": shown,
            "error": error,
            "unsaved": unsaved,
            "just_saved": "saved" in self.request.GET,
        }
        refusal = self.refusal or self.file_refusal
        status = status_of(refusal) if refusal else 200
        describer = designs.RowDescriber(viewer.game, {}, viewer.campaign_id, odds)
        return form.render(
            "library/builder/editor", context, at=SETTINGS, describer=describer, status=status
        )
