"""The page that deletes an account."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.accounts.access import account_of
from campaigns.archives import forms
from campaigns.archives.commands import account_deletion
from campaigns.archives.selectors.account_deletion import deletion_preview
from campaigns.web.http import posted


@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    form = forms.ConfirmDeletion(account, posted(request))
    if form.is_valid():
        account_deletion.delete_account(account)
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    context = {"form": form, "preview": deletion_preview(account)}
    return render(
        request, "archives/delete_account.html", context, status=422 if form.errors else 200
    )
