from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.accounts.access import campaign_view
from campaigns.displays.charts.distributions import plot
from campaigns.displays.charts.luck import luck_chart
from campaigns.displays.charts.odds_job import describe_odds
from campaigns.displays.selectors import forecasts, luck
from campaigns.engine.viewer import Viewer
from campaigns.live.views.pages import render_page
from campaigns.play.selectors.dice_box import expression_for, rolling_character
from campaigns.web.http import status_of
from rules.dice.notation import MAX_TOTAL
from rules.refusal import Refusal

_EXAMPLES = (("2d6", "1d12"), ("4d6kh3", "3d6"), ("d20 adv", "d20+3"), ("2d6!", "2d6+1"))
_TARGET = forms.IntegerField(required=False, min_value=-MAX_TOTAL, max_value=MAX_TOTAL)
_SOURCES = {"": ("All dice", None), "screen": ("On screen", False), "real": ("Real dice", True)}


@campaign_view("GET")
def odds(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    typed = {"a": request.GET.get("a", "2d6"), "b": request.GET.get("b", "")}
    expressions, refusals = [], {}
    for name, text in typed.items():
        if text.strip():
            try:
                expressions.append(
                    expression_for(viewer.game, viewer.table, text, rolling_character(viewer))
                )
            except Refusal as refusal:
                refusals[name] = refusal.sentence
    typed["target"], target, plotted = request.GET.get("target", ""), None, None
    try:
        target = _TARGET.clean(typed["target"].replace("−", "-"))
    except forms.ValidationError as error:
        refusals["target"] = error.messages[0]
    if expressions and not refusals:
        try:
            plotted = describe_odds(plot, expressions, target, account=viewer.member.account_id)
        except Refusal as refusal:
            refusals["a"] = refusal.sentence
    labels = {"a": "Dice", "b": "Compare with", "target": "Total to reach"}
    context = {
        "fields": [(name, labels[name], text, refusals.get(name)) for name, text in typed.items()],
        "plot": plotted,
        "target": target,
        "examples": _EXAMPLES,
    }
    return render_page(
        request, viewer, "displays/charts/odds.html", context, status=422 if refusals else 200
    )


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
def forecast(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    fights, chosen = forecasts.fights(viewer), request.GET.get("fight")
    context: dict[str, object] = {"fights": list(fights.items()), "chosen": chosen}
    status = 200
    if chosen is not None:
        try:
            found = forecasts.forecast(viewer, chosen)
        except Refusal as refusal:
            context["refusal"], status = refusal, status_of(refusal)
        else:
            deaths = [(f"{one.name} dies", one.dies) for one in found.characters]
            chances = [("The party wins", found.win), ("Anyone dies", found.anyone_dies), *deaths]
            context |= {"forecast": found, "title": fights[chosen], "chances": chances}
    return render_page(request, viewer, "displays/charts/forecast.html", context, status=status)
