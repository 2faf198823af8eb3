"""The views of the TV, of odds, luck and forecasts, and of printouts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from campaigns.accounts.access import campaign_view, renders_refusals
from campaigns.adventures.selectors.map_pictures import map_picture
from campaigns.adventures.selectors.showings import shown_picture
from campaigns.displays.charts import describe_odds, luck_chart, plot
from campaigns.displays.forms import OddsForm
from campaigns.displays.panels import TvPage
from campaigns.displays.selectors import forecasts, luck, printouts, tv
from campaigns.engine.selectors.log import log_page
from campaigns.engine.selectors.portraits import portrait_file
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import PREPARE
from campaigns.live.digests import is_outdated, release_digest
from campaigns.live.drawing import render_entries, render_panels
from campaigns.live.polls import answer_poll
from campaigns.live.updates import AuthorisedStream, Subscription
from campaigns.live.uploads import picture_response
from campaigns.live.views import render_page
from campaigns.web.http import from_htmx, origin, status_of
from campaigns.web.routing import url_for
from rules.refusal import NotFound, Refusal
from rules.words import counted

_EXAMPLES = (("2d6", "1d12"), ("4d6kh3", "3d6"), ("d20 adv", "d20+3"), ("2d6!", "2d6+1"))
_SOURCES = {"": ("All dice", None), "screen": ("On screen", False), "real": ("Real dice", True)}
PAPERS = {"a4": "A4", "letter": "Letter"}
_LETTER_REGIONS = ("-us", "-ca", "-mx", "-ph")
# A poker card, in millimetres.
_WIDTH, _HEIGHT = 63.5, 88.9


@require_safe
@never_cache
@renders_refusals
def tv_screen(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """Like its stream and its picture, it goes by the key and never asks who is signed in."""
    viewer, page = tv.tv_viewer(campaign, key), _tv_page(request, campaign, key)
    context = {
        **render_panels(viewer, page)._asdict(),
        "entries": render_entries(viewer, log_page(viewer).entries),
        "campaign_name": viewer.campaign_name,
        "address": page.path,
        "stream": viewer.url("tv_stream", key, release=release_digest()),
        "poll": viewer.url("tv_poll", key, release=release_digest()),
        # The flash messages of whoever is signed in are not for the room.
        "messages": (),
    }
    return render(request, "displays/tv/screen.html", context)


@require_GET
@renders_refusals
def tv_stream(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    return AuthorisedStream(_tv_subscription(request, campaign, key), request.GET.get("shown", ""))


@require_GET
@never_cache
@renders_refusals
def tv_poll(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    return answer_poll(_tv_subscription(request, campaign, key), request.GET.get("shown", ""))


def _tv_subscription(request: HttpRequest, campaign: str, key: str) -> Subscription:
    tv.tv_viewer(campaign, key)
    return Subscription(
        campaign, None, None, _tv_page(request, campaign, key), is_outdated(request)
    )


@require_safe
@never_cache
@renders_refusals
def tv_picture(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    viewer = tv.tv_viewer(campaign, key)
    card = tv.last_shown(viewer)
    if card is None or card.picture is None:
        raise NotFound("There is no such picture.")
    return picture_response(bytes(card.picture.webp))


@require_safe
@never_cache
@renders_refusals
def tv_portrait(request: HttpRequest, campaign: str, key: str, character: str) -> HttpResponse:
    return picture_response(portrait_file(tv.tv_viewer(campaign, key), character))


@require_safe
@never_cache
@renders_refusals
def tv_map(request: HttpRequest, campaign: str, key: str, map_id: str) -> HttpResponse:
    overview = request.GET.get("size") == "overview"
    file, _ = map_picture(tv.tv_viewer(campaign, key), map_id, overview=overview)
    return picture_response(file, kind="jpeg")


@require_safe
@never_cache
@renders_refusals
def tv_shown(request: HttpRequest, campaign: str, key: str, showing: str) -> HttpResponse:
    return picture_response(shown_picture(tv.tv_viewer(campaign, key), showing))


def _tv_page(request: HttpRequest, campaign: str, key: str) -> TvPage:
    return TvPage(key, path=url_for("tv", campaign, key), origin=origin(request))


@campaign_view("GET")
def odds_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = OddsForm(viewer, request.GET)
    context: dict[str, object] = {"form": form, "examples": _EXAMPLES}
    if form.is_valid() and form.expressions:
        target, account = form.cleaned_data["target"], viewer.member.account_id
        try:
            context["plot"] = describe_odds(plot, form.expressions, target, account=account)
        except Refusal as refusal:
            form.add_error("a", refusal.sentence)
    status = 422 if form.errors else 200
    return render_page(request, viewer, "displays/charts/odds.html", context, status=status)


@campaign_view("GET")
def luck_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    source = request.GET.get("dice", "")
    people = luck.luck(viewer, typed=_SOURCES.get(source, _SOURCES[""])[1])
    context = {
        "people": [(person.name, [luck_chart(t) for t in person.tallies]) for person in people],
        "latest": luck.LATEST_ROLLS,
        "sources": [(key, label, key == source) for key, (label, _) in _SOURCES.items()],
    }
    return render_page(request, viewer, "displays/charts/luck.html", context)


@campaign_view("GET")
def forecast_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    fights, chosen = forecasts.fights(viewer), request.GET.get("fight")
    context: dict[str, object] = {"fights": list(fights.items()), "chosen": chosen}
    status = 200
    written = request.GET.get("foes", "")[:300]
    if chosen is not None or written:
        try:
            found = forecasts.forecast(viewer, chosen or "", written)
        except Refusal as refusal:
            context["refusal"], status = refusal, status_of(refusal)
        else:
            deaths = [(f"{one.name} dies", one.dies) for one in found.characters]
            chances = [("The party wins", found.win), ("Anyone dies", found.anyone_dies), *deaths]
            context |= {
                "forecast": found,
                "title": written or fights[chosen or ""],
                "chances": chances,
            }
    if from_htmx(request):
        return render(request, "displays/charts/forecast_in_brief.html", context)
    return render_page(
        request, viewer, "displays/charts/forecast.html", context, at=PREPARE, status=status
    )


@campaign_view("GET")
def print_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _choice_page(request, viewer)


@campaign_view("GET")
def print_cards(request: HttpRequest, viewer: Viewer) -> HttpResponse:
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
    marks = {"nine": _cut_marks(rows=3), "six": _cut_marks(rows=2)}
    return _printout(request, viewer, "cards", title, pages=pages, cut_marks=marks)


def _cut_marks(rows: int) -> str:
    """Each mark stops a millimetre short of the cards."""
    down = (f"M{at * _WIDTH:g} -5v4m0 {rows * _HEIGHT + 2:g}v4" for at in range(4))
    across = (f"M-5 {at * _HEIGHT:g}h4m{3 * _WIDTH + 2:g} 0h4" for at in range(rows + 1))
    return "".join((*down, *across))


@campaign_view("GET")
def print_character(request: HttpRequest, viewer: Viewer, character: str) -> HttpResponse:
    sheet = printouts.filled_sheet(viewer, character)
    return _printout(request, viewer, "sheet", sheet.name, sheet=sheet)


@campaign_view("GET")
def print_blank(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _printout(request, viewer, "sheet", "A blank sheet", sheet=printouts.blank_sheet(viewer))


def _choice_page(request: HttpRequest, viewer: Viewer, refusal: str = "") -> HttpResponse:
    context = {
        "choices": printouts.choices(viewer),
        "referee": viewer.referee,
        "papers": PAPERS,
        "paper": _paper(request),
        "refusal": refusal,
    }
    status = 422 if refusal else 200
    return render_page(request, viewer, "displays/paper/choose.html", context, status=status)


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
