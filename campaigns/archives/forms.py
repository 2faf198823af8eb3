"""The forms that import an archive and delete an account."""

from typing import Any

from django import forms

from campaigns.accounts.forms import PlainForm, check_own_password, password_field
from campaigns.models import Account
from campaigns.models.accounts import as_handle


class Upload(PlainForm):
    archive = forms.FileField(
        label="The zip file",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
        error_messages={"required": "Choose a file first."},
    )


class ConfirmDeletion(PlainForm):
    """Asks for the password, or of a guest for their name, so that no stray tap does it."""

    def __init__(self, account: Account, posted: Any) -> None:
        super().__init__(posted)
        self._account = account
        if account.has_usable_password():
            self.fields["password"] = password_field("Your password", "current-password")
        else:
            self.fields["name"] = forms.CharField(label=f"Type your name, {account.name}")

    def clean_password(self) -> None:
        check_own_password(self._account, self.cleaned_data["password"])

    def clean_name(self) -> None:
        if as_handle(self.cleaned_data["name"]) != as_handle(self._account.name):
            raise forms.ValidationError("That is not your name here.")
