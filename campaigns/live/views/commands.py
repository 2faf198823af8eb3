"""The one address that every form posts to, and the answers that it gives."""

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from campaigns.accounts.access import campaign_view
from campaigns.engine.catalogue import find_command
from campaigns.engine.execution import CommandOdds, Receipt, execute_command, odds_of
from campaigns.engine.selectors.characters import sheet_made_by
from campaigns.engine.selectors.log import may_read
from campaigns.engine.viewer import Viewer
from campaigns.live.form_decoding import decode_form
from campaigns.web.http import from_htmx, status_of
from rules.dice.source import NeedDice
from rules.log import Die
from rules.refusal import Refusal, Stale
from rules.words import fraction, percent

_MAX_TAPS = 120
_MAX_FACE_BUTTONS = 20


@campaign_view("POST")
def do(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    posted = _with_typed_faces(request.POST)
    try:
        receipt = execute_command(
            viewer.member, _with_dice_settings(viewer, decode_form(viewer.game.key, posted))
        )
    except NeedDice as need:
        return _ask_for_dice(request, viewer, posted, need)
    except Refusal as refusal:
        return _refuse(request, viewer, posted, refusal)
    return _acknowledge(request, viewer, receipt)


@campaign_view("POST")
def chances(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The odds on each of a form's buttons, for what its fields now hold."""
    buttons = request.POST.getlist("_button")[:_MAX_TAPS]
    return JsonResponse([_odds_on(viewer, request.POST, button) for button in buttons], safe=False)


def _odds_on(viewer: Viewer, posted: QueryDict, button: str) -> dict[str, str | None]:
    """A caption of None leaves the button's own small print as it is."""
    posted = posted.copy()
    posted.appendlist("tap", button)
    order = decode_form(viewer.game.key, posted)
    try:
        found = odds_of(viewer, order)
    except Refusal:
        # Half-typed fields are not a mistake yet.
        found = CommandOdds(
            None, "" if find_command(viewer.game.key, str(order["command"])).caption else None
        )
    if found.chance is None:
        return {"percent": "", "fraction": "", "exact": "", "gloss": found.caption}
    return {
        "percent": percent(found.chance),
        "fraction": fraction(found.chance),
        "exact": f"Exactly {found.chance}",
        "gloss": found.caption,
    }


def _with_typed_faces(posted: QueryDict) -> QueryDict:
    """Move the faces just chosen on the pad behind those of earlier throws."""
    posted = posted.copy()
    for name in [name for name in posted if name.startswith("_face.")]:
        if face := posted.pop(name)[-1]:
            posted.appendlist("faces", face)
    return posted


def _with_dice_settings(viewer: Viewer, order: dict[str, object]) -> dict[str, object]:
    habits: dict[str, object] = {"faces": []} if viewer.member.real_dice else {}
    command = find_command(viewer.game.key, str(order["command"]))
    if command.roll and command.can_be_private:
        habits["audience"] = viewer.member.rolls_for
    return habits | order


def _acknowledge(request: HttpRequest, viewer: Viewer, receipt: Receipt) -> HttpResponse:
    """The stream carries every change, so that a screen never gets two of them out of order."""
    entry = receipt.entry
    onward = entry and sheet_made_by(viewer, entry)
    if not from_htmx(request):
        return redirect(onward or _back(request, viewer))
    if onward:
        return HttpResponseClientRedirect(onward)
    if entry and not may_read(entry, receipt.member):
        return render(request, "live/sent_blind.html")
    return HttpResponse(status=204)


def _refuse(
    request: HttpRequest, viewer: Viewer, posted: QueryDict, refusal: Refusal
) -> HttpResponse:
    context: dict[str, object] = {"refusal": refusal}
    if from_htmx(request):
        return render(request, "web/refusal.html", context, status=status_of(refusal))
    if isinstance(refusal, Stale):
        posted["version"] = refusal.version
    carried = _hidden_fields(posted)
    plumbing = ("tap", "key", "version", "faces")
    typed = [pair for pair in carried if pair[0] not in plumbing and not pair[0].startswith("_")]
    context |= {
        "typed": typed,
        "carried": [pair for pair in carried if pair not in typed and pair[0] != "faces"],
        "campaign": viewer.campaign_id,
        "back": _back(request, viewer),
    }
    return render(request, "live/try_again.html", context, status=status_of(refusal))


def _ask_for_dice(
    request: HttpRequest, viewer: Viewer, posted: QueryDict, need: NeedDice
) -> HttpResponse:
    buttons = need.sides <= _MAX_FACE_BUTTONS
    context = {
        "need": need,
        "faces": [Die(face, need.sides) for face in range(1, need.sides + 1)] if buttons else [],
        "carried": _hidden_fields(posted),
        "campaign": viewer.campaign_id,
        "back": _back(request, viewer),
    }
    template = "live/pad.html" if from_htmx(request) else "live/pad_page.html"
    return render(request, template, context, status=202)


def _hidden_fields(posted: QueryDict) -> list[tuple[str, str]]:
    pairs = ((name, value) for name, values in posted.lists() for value in values)
    return [(name, value) for name, value in pairs if name != "csrfmiddlewaretoken"]


def _back(request: HttpRequest, viewer: Viewer) -> str:
    back = request.POST.get("_back", "")
    table = viewer.url("table")
    ours = back.startswith(table) and url_has_allowed_host_and_scheme(back, None)
    return back if ours and back.isprintable() else table
