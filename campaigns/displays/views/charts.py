from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.displays.charts.distributions import plot
from campaigns.displays.charts.luck import fortune
from campaigns.displays.charts.odds_job import describe_odds
from campaigns.displays.selectors import forecasts, luck
from campaigns.engine.viewer import Sight
from campaigns.live.views.pages import live_page
from campaigns.play.selectors.dice_box import expression_for, whose_values
from campaigns.web.http import status_of
from rules.dice.notation import MAX_TOTAL
from rules.refusal import Refusal

_EXAMPLES = (("2d6", "1d12"), ("4d6kh3", "3d6"), ("d20 adv", "d20+3"), ("2d6!", "2d6+1"))
_TARGET = forms.IntegerField(required=False, min_value=-MAX_TOTAL, max_value=MAX_TOTAL)
_SOURCES = {"": ("All dice", None), "screen": ("On screen", False), "real": ("Real dice", True)}


@require_safe
@at_table
def odds(request: HttpRequest, sight: Sight) -> HttpResponse:
    typed = {"a": request.GET.get("a", "2d6"), "b": request.GET.get("b", "")}
    expressions, refusals = [], {}
    for name, text in typed.items():
        if text.strip():
            try:
                expressions.append(
                    expression_for(sight.game, sight.table, text, whose_values(sight))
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
            plotted = describe_odds(plot, expressions, target, account=sight.member.account_id)
        except Refusal as refusal:
            refusals["a"] = refusal.sentence
    labels = {"a": "Dice", "b": "Compare with", "target": "Total to reach"}
    context = {
        "fields": [(name, labels[name], text, refusals.get(name)) for name, text in typed.items()],
        "plot": plotted,
        "target": target,
        "examples": _EXAMPLES,
    }
    return live_page(
        request, sight, "displays/charts/odds.html", context, status=422 if refusals else 200
    )


@require_safe
@at_table
def luck_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    source = request.GET.get("dice", "")
    people = luck.luck(sight, typed=_SOURCES.get(source, _SOURCES[""])[1])
    context = {
        "people": [(person.name, [fortune(t) for t in person.tallies]) for person in people],
        "latest": luck.LATEST_ROLLS,
        "sources": [(key, label, key == source) for key, (label, _) in _SOURCES.items()],
    }
    return live_page(request, sight, "displays/charts/luck.html", context)


@require_safe
@at_table
def forecast(request: HttpRequest, sight: Sight) -> HttpResponse:
    fights, chosen = forecasts.fights(sight), request.GET.get("fight")
    context: dict[str, object] = {"fights": list(fights.items()), "chosen": chosen}
    status = 200
    if chosen is not None:
        try:
            found = forecasts.forecast(sight, chosen)
        except Refusal as refusal:
            context["refusal"], status = refusal, status_of(refusal)
        else:
            deaths = [(f"{one.name} dies", one.dies) for one in found.characters]
            chances = [("The party wins", found.win), ("Anyone dies", found.anyone_dies), *deaths]
            context |= {"forecast": found, "title": fights[chosen], "chances": chances}
    return live_page(request, sight, "displays/charts/forecast.html", context, status=status)
