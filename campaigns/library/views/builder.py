"""The game builder. The server renders every state of its form, which holds all unsaved work."""

import json
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.library.designs import (
    MAX_BYTES,
    PREFIX,
    DesignDraft,
    RowDescriber,
    as_file,
    design_data,
    design_version,
    from_file,
    read_design,
)
from campaigns.library.selectors.options import Preview, in_the_builder, preview
from campaigns.live.forms.draft import posted_draft, rearrange
from campaigns.live.forms.editor import GeneratedForm
from campaigns.web.http import redirect_page, status_of
from rules.refusal import Refusal, Stale
from rules.words import percent


@campaign_view("GET", "POST")
def builder(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = _Builder(request, viewer)
    return page.answer() if request.method == "POST" else page.draw()


@campaign_view("GET")
def export(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    design = in_the_builder(viewer).design
    name = f"{slugify(design.name, allow_unicode=True) or 'design'}.json"
    return HttpResponse(
        as_file(viewer.game, design),
        content_type="application/json; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


class _Builder:
    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        self.request, self.viewer, self.posted = request, viewer, request.POST
        self.saved = in_the_builder(viewer)
        self.version = self.posted.get("version") or design_version(self.saved.design)
        self.sheet = DesignDraft(self.saved, self._began())
        self.tried = "tried" in self.posted
        self.refusal: Refusal | None = None
        self.file_refusal: Refusal | None = None
        self.focus = ""

    def _began(self) -> Any:
        with suppress(ValueError, TypeError, RecursionError, Refusal):
            return read_design(self.saved, dict(json.loads(self.posted.get("began", ""))))
        return self.saved.design

    def answer(self) -> HttpResponse:
        sheet, pressed = self.sheet, self.posted.get("press", "")
        sheet.draft = posted_draft(sheet.shape, self.posted, PREFIX)
        verb, _, which = pressed.partition(" ")
        starters = {str(at): design for at, design in enumerate(self.saved.starters())}
        if verb == "save":
            return self._save()
        if verb == "import":
            self._import()
        elif verb == "start" and which in starters:
            self._begin_from(self.saved.adopt(starters[which]))
        elif verb == "restore":
            self.focus = sheet.restore(which)
        else:
            self.focus = rearrange(sheet.shape, sheet.draft, pressed, PREFIX)
        return self.draw()

    def _begin_from(self, design: Any) -> None:
        self.sheet, self.focus = DesignDraft(self.saved, design), f"{PREFIX}name"

    def _import(self) -> None:
        """The page's script sends the file as text, with the rest of the form."""
        upload = self.request.FILES.get("file")
        content = upload.read(MAX_BYTES + 1) if upload else self.posted.get("file", "").encode()
        try:
            self._begin_from(from_file(self.viewer.game, self.saved, content))
        except Refusal as refusal:
            self.file_refusal = refusal

    def _form(self) -> GeneratedForm:
        request, sheet = self.request, self.sheet
        return GeneratedForm(request, self.viewer, sheet.shape, PREFIX, sheet.draft, sheet.known)

    def _save(self) -> HttpResponse:
        self.tried = True
        try:
            design = design_data(self.sheet.options().design)
            self._form().send({"command": "set_design", "design": design, "version": self.version})
        except Refusal as refusal:
            self.refusal = refusal
            if isinstance(refusal, Stale):
                self.version = refusal.version
            return self.draw()
        return redirect_page(self.request, f"{self.request.path}?saved")

    def _tried_out(self) -> tuple[Preview | None, Refusal | None, str]:
        """The preview, the first mistake, and what there is to save."""
        try:
            options = self.sheet.options()
        except Refusal as refusal:
            return None, refusal, "The design is not finished."
        mistake = self.sheet.mistake(options, blanks=self.tried)
        changes = options.changes_from(self.saved.design) if options != self.saved else ""
        return preview(self.viewer, options), mistake, changes

    def draw(self) -> HttpResponse:
        sheet, viewer = self.sheet, self.viewer
        shown, mistake, unsaved = self._tried_out()
        rolls = shown.rolls if shown else ()
        odds = {roll.name: percent(roll.chance) for roll in rolls if roll.chance is not None}
        # A field at fault takes the focus, which belongs to whatever has just been pressed.
        marked = self.refusal or (None if self.focus or self.file_refusal else mistake)
        form = self._form()
        form.refusal, form.focus = marked, self.focus
        context = {
            "action": self.request.path,
            "version": self.version,
            "began": json.dumps(design_data(sheet.began)),
            "tried": self.tried,
            "starters": self.saved.starters(),
            "spares": tuple(sheet.spares()),
            "file_refusal": self.file_refusal,
            "most_bytes": MAX_BYTES,
            "preview": shown,
            "mistake": mistake,
            "unsaved": unsaved,
            "just_saved": "saved" in self.request.GET,
        }
        refusal = self.refusal or self.file_refusal
        status = status_of(refusal) if refusal else 200
        describer = RowDescriber(viewer.game, {}, viewer.campaign_id, odds)
        return form.render("library/builder/editor", context, describer=describer, status=status)
