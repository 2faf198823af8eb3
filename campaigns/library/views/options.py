"""The options: a form for the referee, and for everyone the list of those in force."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.library.panels import OptionsPage
from campaigns.library.selectors.options import option_values
from campaigns.live.destinations import SETTINGS
from campaigns.live.forms.descriptions import describer_for
from campaigns.live.forms.draft import (
    data_from,
    draft_of,
    merge_their_changes,
    posted_draft,
    rearrange,
)
from campaigns.live.forms.editor import GeneratedForm
from campaigns.live.forms.schema import Data
from campaigns.live.forms.validation import data_of, load_validated
from campaigns.live.views import render_page
from campaigns.web.http import redirect_page
from rules.refusal import Refusal, Stale

_PREFIX = "options."


@campaign_view("GET", "POST")
def options(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.game.homemade:
        return redirect(viewer.url("builder" if viewer.referee else "rules"))
    posted, now = request.method == "POST", option_values(viewer)
    if posted:
        viewer.refuse_players()
    if not viewer.referee:
        return render_page(request, viewer, "library/options.html", page=OptionsPage(), at=SETTINGS)
    schema = describer_for(viewer).schema(viewer.game.options.type)
    form = GeneratedForm(request, viewer, schema, _PREFIX, draft_of(schema, now), now)
    if posted:
        form.draft = posted_draft(schema, request.POST, _PREFIX)
        began = _began(viewer, request.POST.get("began", ""), now)
        untouched = merge_their_changes(schema, form.draft, began, now)
        form.initial = {**began, **{name: now[name] for name in untouched}}
        pressed = request.POST.get("press", "")
        if pressed != "save":
            form.focus = rearrange(schema, form.draft, pressed, _PREFIX)
        elif _save(form, now):
            return redirect_page(request, request.path)
    unsaved = form.draft != draft_of(schema, form.initial)
    context = {"began": json.dumps(form.initial), "unsaved": unsaved}
    return form.render("library/options", context, page=OptionsPage(), at=SETTINGS)


def _began(viewer: Viewer, carried: str, now: Data) -> Data:
    """The options as the form first showed them, so that only its own changes are sent."""
    codec, table = viewer.game.options, viewer.table
    try:
        sent = dict(json.loads(carried))
        began = load_validated(
            codec, sent, over=table.options, library=table.library, argument="began"
        )
    except (ValueError, TypeError, RecursionError, Refusal):
        return now
    return {name: value for name, value in data_of(codec, began).items() if name in now}


def _save(form: GeneratedForm, now: Data) -> bool:
    typed = data_from(form.schema, form.draft, form.initial, keep_unasked=True)
    changed = {name: value for name, value in typed.items() if value != form.initial[name]}
    try:
        form.send({"command": "set_options", "options": changed, "was": dict(form.initial)})
    except Refusal as refusal:
        form.refusal = refusal
        if isinstance(refusal, Stale):
            form.initial = now
    return form.refusal is None
