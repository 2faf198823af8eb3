"""The forms for signing up and in, naming oneself, opening a campaign and making a token."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from campaigns.accounts import throttle
from campaigns.accounts.users import clean_name
from campaigns.models import Account
from rules.games import DEFAULT, all_games
from rules.refusal import Refusal


class NameField(forms.CharField):
    """Held to the same rule as every name in a command."""

    def __init__(self, label: str, *, autocomplete: str = "off", **more: Any) -> None:
        widget = forms.TextInput({"autocomplete": autocomplete})
        super().__init__(label=label, widget=widget, **more)

    def clean(self, value: Any) -> str:
        try:
            return clean_name(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.sentence) from refusal


def password_field(label: str, autocomplete: str, **more: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=1000, widget=widget, **more)


def check_own_password(account: Account, password: str) -> None:
    """Whoever has picked up a phone that is signed in gets only a few guesses."""
    try:
        attempt = throttle.PASSWORD_WHEN_SIGNED_IN.count(account.id)
    except throttle.TooMany as refusal:
        raise forms.ValidationError(refusal.sentence) from refusal
    if not account.check_password(password):
        raise forms.ValidationError("That is not your password.")
    attempt.delete()


class PlainForm(forms.Form):
    def refuse(self, refusal: Refusal) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.sentence)


class SignIn(PlainForm):
    name = NameField("Name", autocomplete="username")
    password = password_field("Password", "current-password")


class Credentials(PlainForm):
    name = NameField("Name", autocomplete="username")
    password = password_field(
        "Password",
        "new-password",
        help_text="Eight characters or more.",
        validators=[validate_password],
    )


class NewCredentials(Credentials):
    field_order = ("name", "current_password", "password")
    current_password = password_field(
        "Current password",
        "current-password",
        help_text="Lost it? Whoever runs this server can send you a link to set another.",
    )

    def __init__(self, account: Account, posted: Any) -> None:
        super().__init__(posted, initial={"name": account.name})
        self._account = account
        self.fields["password"].label = "New password"

    def clean_current_password(self) -> None:
        check_own_password(self._account, self.cleaned_data["current_password"])


class YourName(PlainForm):
    name = NameField("Your name", autocomplete="given-name")


class WhichGame(PlainForm):
    game = forms.ChoiceField(
        choices=lambda: [(key, game.name) for key, game in all_games().items()], initial=DEFAULT
    )


class NewCampaign(WhichGame):
    field_order = ("name", "game")
    name = NameField("Campaign name")


class GuestAndGame(WhichGame, YourName):
    field_order = ("name", "game")


class NewToken(PlainForm):
    name = NameField("Name", help_text="What will use it, such as “Dice bot”.")
