"""The views of play: home, Run, a player's page, a sheet, the rules and the log."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.accounts import forms, one_time_links, sign_up_policy
from campaigns.accounts.access import account_of, campaign_view, renders_refusals
from campaigns.accounts.commands.membership import empty_solo, not_the_founder, open_campaign
from campaigns.accounts.selectors.campaigns import (
    campaigns_of,
    deleted_campaigns,
    deleted_solo_characters,
    solo_characters_of,
)
from campaigns.accounts.selectors.seats import former_seats, own_requests
from campaigns.accounts.views.account import sign_up
from campaigns.accounts.views.invites import account_or_guest
from campaigns.engine.selectors.characters import own_characters, readable_creature
from campaigns.engine.selectors.log import kinds_for, log_page
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import sessions
from campaigns.live.destination_views import render_destination
from campaigns.live.destinations import PREPARE, RUN, SETTINGS, STORY, Destination, Location
from campaigns.live.drawing import render_entries
from campaigns.live.selectors import game_name
from campaigns.live.views import log_context, render_page
from campaigns.play.notices import HOME_NOTICES
from campaigns.play.panels import LogPage, PlayerPage, SheetPage, TablePage, has_player_page, is_own
from campaigns.play.selectors import characters
from campaigns.play.selectors.glossary import glossary
from campaigns.web.http import from_htmx, origin, posted
from rules.controls import Choice, Input
from rules.refusal import NotFound

# Set by `static/js/glossary.js`.
_PRIMER_COOKIE = "kiwf_primer"


@never_cache
@renders_refusals
def home(request: HttpRequest) -> HttpResponse:
    """One's campaigns and characters, or the sign-up form for a stranger."""
    if not request.user.is_authenticated:
        return sign_up(request)
    account = account_of(request)
    form = forms.NewCampaign(posted(request))
    if form.is_valid():
        return redirect("table", open_campaign(account, **form.cleaned_data).campaign_id)
    context = {
        "form": form,
        "campaigns": campaigns_of(account),
        "characters": solo_characters_of(account),
        "deleted": deleted_campaigns(account),
        "deleted_characters": deleted_solo_characters(account),
        "requests": own_requests(account).values(),
        "former_seats": former_seats(account).values(),
        "notices": [*filter(None, (notice(account) for notice in HOME_NOTICES))],
        "has_password": account.has_usable_password(),
    }
    return render(request, "play/home.html", context, status=422 if form.errors else 200)


@never_cache
@renders_refusals
def solo(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        sign_up_policy.refuse_the_uninvited(request)
    form_class = forms.WhichGame if request.user.is_authenticated else forms.GuestAndGame
    form = form_class(posted(request))
    if form.is_valid():
        account = account_or_guest(request, form.cleaned_data.get("name", ""))
        return redirect("new_character", empty_solo(account, form.cleaned_data["game"]).campaign_id)
    return render(request, "play/solo.html", {"form": form}, status=422 if form.errors else 200)


@campaign_view("GET")
def resume(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Where this person plays from: the referee's screen, their sheet, or making a character."""
    if viewer.referee and not viewer.solo:
        return redirect(viewer.url("table"))
    own = own_characters(viewer)
    return redirect(viewer.url("sheet", own[0].id) if own else viewer.url("new_character"))


@campaign_view("GET")
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not viewer.referee:
        return _player_page(request, viewer, Destination.TABLE)
    context = log_context(viewer)
    return render_page(request, viewer, "play/table.html", context, page=TablePage(), at=RUN)


@campaign_view("GET")
def pack(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.solo and not own_characters(viewer):
        return redirect(viewer.url("new_character"))
    if not has_player_page(viewer):
        return render_destination(request, viewer, PREPARE)
    return _player_page(request, viewer, Destination.PACK)


@campaign_view("GET")
def story(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not has_player_page(viewer):
        return render_destination(request, viewer, STORY)
    return _player_page(request, viewer, Destination.STORY)


def _player_page(
    request: HttpRequest, viewer: Viewer, at: Destination, character: str = ""
) -> HttpResponse:
    first = next((one.id for one in own_characters(viewer)), "")
    asked = character or request.GET.get("character", "")
    character = asked if asked in viewer.plays else first
    context = {
        **(_sheet_context(request, viewer, character) if character else log_context(viewer)),
        "at": at,
        "solo": viewer.solo,
        "query": "" if character == first else f"?{urlencode({'character': character})}",
    }
    page, where = PlayerPage(character), Location(at, at)
    return render_page(request, viewer, "play/player.html", context, page=page, at=where)


def _sheet_context(request: HttpRequest, viewer: Viewer, character: str) -> dict[str, object]:
    creature = readable_creature(viewer, character)
    return {
        **log_context(viewer, of=character),
        "name": creature.name,
        "character": character,
        "is_foe": creature.foe,
        "first_visit": character in viewer.plays and _PRIMER_COOKIE not in request.COOKIES,
    }


@campaign_view("GET")
def new_character(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"creation": characters.creation_controls(viewer), "game": game_name(viewer)}
    at = Location(Destination.SHEET if viewer.solo else Destination.PARTY, Destination.SHEET)
    return render_page(request, viewer, "play/new_character.html", context, at=at)


@campaign_view("GET")
def sheet(request: HttpRequest, viewer: Viewer, character: str) -> HttpResponse:
    if moved_to := characters.brought_to(viewer, readable_creature(viewer, character).id):
        return redirect(moved_to)
    if is_own(viewer, character):
        return _player_page(request, viewer, Destination.SHEET, character)
    context = _sheet_context(request, viewer, character)
    return render_page(request, viewer, "play/sheet.html", context, page=SheetPage(character))


@campaign_view("GET")
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.game
    context = {"glossary": glossary(viewer), "credit": game.credit, "chapters": game.chapters}
    return render_page(request, viewer, "play/rules.html", context, at=SETTINGS)


@campaign_view("GET")
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    filters = {name: request.GET.get(name, "") for name in ("session", "character", "kind")}
    past = request.GET.get("past")
    found = log_page(
        viewer,
        past=past,
        session=sessions.session(viewer, filters["session"]).id if filters["session"] else None,
        character=filters["character"] or None,
        kind=filters["kind"] or None,
    )
    context: dict[str, object] = {
        "entries": render_entries(viewer, found.entries),
        "more": found.more,
        "campaign": viewer.campaign_id,
        "filtered": urlencode({name: value for name, value in filters.items() if value}),
    }
    if from_htmx(request):
        return render(request, "live/entries.html", context)
    context |= {"past": past, "filters": _log_filters(viewer, filters)}
    return render_page(request, viewer, "play/log.html", context, page=LogPage(), at=STORY)


def _log_filters(viewer: Viewer, filters: dict[str, str]) -> list[Input]:
    choices = {
        "session": [
            Choice(str(s.number), f"{s.number} {s.title}") for s in sessions.sessions(viewer)
        ],
        "character": [Choice(c.id, c.name) for c in viewer.table.creatures.values() if not c.foe],
        "kind": [Choice(kind, kind.capitalize()) for kind in kinds_for(viewer.member)],
    }
    return [
        Input(name, name.capitalize(), "one", filters[name], (Choice("", "All"), *found))
        for name, found in choices.items()
    ]


@campaign_view("POST")
def reissue(request: HttpRequest, viewer: Viewer, member: str) -> HttpResponse:
    viewer.refuse_players()
    person = next((one for one in viewer.members if one.id == member), None)
    if person is None:
        raise NotFound("That person is not at this table.")
    context = {
        "title": f"A way back in for {person.name}",
        "text": f"Whoever opens this first takes over {person.name}’s place and characters, "
        "at this table only. It works once, within a week.",
        "link": origin(request) + one_time_links.issue(member=not_the_founder(person)),
        "back": viewer.url("people"),
    }
    return render(request, "accounts/link.html", context)
