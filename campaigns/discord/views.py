"""The referee's page for the Discord mirror."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.accounts.access import campaign_view
from campaigns.accounts.forms import PlainForm
from campaigns.discord.commands import remove, send_test, set_address, set_paused
from campaigns.discord.selectors import mirror_view
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import SETTINGS
from campaigns.live.views import render_page
from campaigns.models import Member
from campaigns.web.http import status_of
from rules.refusal import Refusal


class AddressForm(PlainForm):
    address = forms.CharField(
        label="Webhook address",
        max_length=500,
        help_text="Whoever has it can post to the channel, so it is never shown again.",
        error_messages={"required": "Paste the webhook’s address here."},
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
    )


@sensitive_post_parameters("address")
@campaign_view("GET", "POST")
def discord(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    mirror = mirror_view(viewer.member)
    action = request.POST.get("action", "save") if request.method == "POST" else None
    form = AddressForm(request.POST if action == "save" else None)
    status, problem = 422 if form.errors else 200, ""
    if action is not None and not form.errors:
        try:
            messages.success(request, _run_action(viewer.member, action, form))
            return redirect("discord", viewer.campaign_id)
        except Refusal as refusal:
            status = status_of(refusal)
            if form.is_bound:
                form.refuse(refusal)
            else:
                problem = refusal.sentence
    context = {"mirror": mirror, "form": form, "problem": problem}
    return render_page(request, viewer, "discord/page.html", context, at=SETTINGS, status=status)


@campaign_view("GET")
def status(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "discord/state.html", {"mirror": mirror_view(viewer.member)})


def _run_action(member: Member, action: str, form: AddressForm) -> str:
    match action:
        case "save":
            set_address(member, form.cleaned_data["address"])
            return "The address is saved."
        case "test":
            send_test(member)
            return "A test is on its way."
        case "pause":
            set_paused(member, paused=True)
            return "Paused. What happens from now on stays out of the channel."
        case "resume":
            set_paused(member, paused=False)
            return "The pause is over."
        case "remove":
            remove(member)
            return "The webhook is removed."
    raise Refusal("That form was not understood. Reload the page and try again.")
