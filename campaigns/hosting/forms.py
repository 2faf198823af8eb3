"""The forms of the owner's page."""

from typing import Any

from django import forms

from campaigns.accounts.forms import NameField, PlainForm
from campaigns.web.http import is_loopback
from campaigns.web.origins import as_origin


class PublicAddress(PlainForm):
    address = forms.CharField(
        label="The tunnel’s address",
        required=False,
        max_length=300,
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "spellcheck": "false"}),
    )

    def clean_address(self) -> str:
        """As it is copied from a terminal: perhaps with the frame around it, or with no scheme."""
        if not (typed := self.cleaned_data["address"].strip("| ")):
            return ""
        try:
            address = as_origin(typed if "://" in typed else f"https://{typed}")
        except ValueError:
            raise forms.ValidationError(
                "Give the address alone, such as https://table.example.org."
            ) from None
        if is_loopback(address):
            raise forms.ValidationError("That is this computer. Give the one that friends open.")
        return address


class NewReferee(PlainForm):
    name = NameField("Allow someone else, by name")


class Restore(PlainForm):
    """One of the server's own backups, or else a file."""

    def __init__(self, *bound: Any, needs_file: bool) -> None:
        super().__init__(*bound)
        if needs_file:
            self.fields["file"] = forms.FileField(
                label="The backup’s zip file",
                widget=forms.FileInput({"accept": ".zip,application/zip"}),
                error_messages={"required": "Choose a file first."},
            )
