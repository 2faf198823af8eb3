"""The page where a person makes and revokes their tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import tokens
from campaigns.accounts.access import account_of
from campaigns.accounts.forms import NameField, PlainForm
from campaigns.web.http import posted

MAX_TOKENS = 50


class NewToken(PlainForm):
    name = NameField("Name", help_text="What will use it, such as “Dice bot”.")


@never_cache
@login_required
def token_page(request: HttpRequest) -> HttpResponse:
    account, secret = account_of(request), ""
    form = NewToken(posted(request))
    if form.is_valid() and account.tokens.count() >= MAX_TOKENS:
        form.add_error(None, f"An account keeps {MAX_TOKENS} tokens. Revoke one first.")
    if form.is_valid():
        # No redirect follows, since carrying the token to the next page would mean storing it.
        secret, form = tokens.issue(account, name=form.cleaned_data["name"]), NewToken()
    listed = account.tokens.order_by("-created_at").values("id", "name", "created_at", "used_at")
    context = {"form": form, "secret": secret, "tokens": listed}
    return render(request, "accounts/tokens.html", context, status=422 if form.errors else 200)


@require_POST
@login_required
def revoke(request: HttpRequest, token: str) -> HttpResponse:
    if found := account_of(request).tokens.filter(id=token).first():
        found.delete()
        messages.success(request, f"The token “{found.name}” no longer works.")
    return redirect("tokens")
