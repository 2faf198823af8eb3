"""Choosing what to print, and the printouts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.accounts.access import campaign_view
from campaigns.displays.selectors import printouts
from campaigns.engine.viewer import Viewer
from campaigns.live.views.pages import render_page
from rules.refusal import NotFound, Refusal
from rules.words import counted

PAPERS = {"a4": "A4", "letter": "Letter"}
_LETTER_REGIONS = ("-us", "-ca", "-mx", "-ph")
# A poker card, in millimetres.
_WIDTH, _HEIGHT = 63.5, 88.9
# Each mark stops a millimetre short of the cards.
_CUT_MARKS = "".join(
    f"M{at * _WIDTH:g} -5v4M{at * _WIDTH:g} {3 * _HEIGHT + 1:g}v4"
    f"M-5 {at * _HEIGHT:g}h4M{3 * _WIDTH + 1:g} {at * _HEIGHT:g}h4"
    for at in range(4)
)


@campaign_view("GET")
def choose(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _choice_page(request, viewer)


@campaign_view("GET")
def cards(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    ticked, which = set(request.GET.getlist("card")), request.GET.get("which")
    everything = which == "all" or not (which or ticked)
    learned = "learned" in request.GET
    try:
        found = printouts.paper_cards(viewer, None if everything else ticked, learned=learned)
    except NotFound:
        raise
    except Refusal as refusal:
        return _choice_page(request, viewer, refusal.sentence)
    if not found:
        return _choice_page(request, viewer, "Tick at least one card.")
    pages = [found[at : at + 9] for at in range(0, len(found), 9)]
    title = counted(len(found), "card")
    return _printout(request, viewer, "cards", title, pages=pages, cut_marks=_CUT_MARKS)


@campaign_view("GET")
def character(request: HttpRequest, viewer: Viewer, character: str) -> HttpResponse:
    sheet = printouts.filled_sheet(viewer, character)
    return _printout(request, viewer, "sheet", sheet.name, sheet=sheet)


@campaign_view("GET")
def blank(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _printout(request, viewer, "sheet", "A blank sheet", sheet=printouts.blank_sheet(viewer))


def _choice_page(request: HttpRequest, viewer: Viewer, refusal: str = "") -> HttpResponse:
    context = {
        "choices": printouts.choices(viewer),
        "referee": viewer.referee,
        "papers": PAPERS,
        "paper": _paper(request),
        "refusal": refusal,
    }
    return render_page(
        request, viewer, "displays/paper/choose.html", context, status=422 if refusal else 200
    )


def _printout(
    request: HttpRequest, viewer: Viewer, kind: str, title: str, **content: object
) -> HttpResponse:
    paper = _paper(request)
    context = {
        "title": title,
        "paper": PAPERS[paper],
        # `@page` cannot be set by a class, so each size and kind has a stylesheet.
        "stylesheets": [f"print/{name}.css" for name in (paper, "paper", kind)],
        "back": viewer.url("print", paper=paper),
    }
    return render(request, f"displays/paper/{kind}.html", context | content)


def _paper(request: HttpRequest) -> str:
    language = request.headers.get("Accept-Language", "").partition(",")[0].lower()
    paper = request.GET.get("paper") or ("letter" if language.endswith(_LETTER_REGIONS) else "a4")
    if paper not in PAPERS:
        raise Refusal("Paper must be a4 or letter.", field="paper")
    return paper
