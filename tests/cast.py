"""The fixed cast that tests try everything on: a referee, two players and an outsider."""

from dataclasses import dataclass
from random import Random
from urllib.parse import urlencode

from django.test import Client

from campaigns.accounts.commands.membership import join, open_campaign
from campaigns.accounts.selectors.viewer import viewer_for
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import answer_for, log_page
from campaigns.models import Member
from campaigns.play.selectors import characters
from tests.factories import AccountFactory


class Person:
    def __init__(self, account, campaign):
        self.account = account
        self.campaign = campaign
        self.root = f"/c/{campaign.id}"
        self.generator = Random(account.name)
        self._client = None

    @property
    def member(self):
        return Member.objects.get(account=self.account, campaign=self.campaign)

    @property
    def viewer(self):
        return viewer_for(self.account, self.campaign.id)

    @property
    def client(self):
        if self._client is None:
            self._client = Client()
            self._client.force_login(self.account)
        return self._client

    def do(self, command, /, **args):
        """Give a command through the engine, and return the answer as a script would get it."""
        receipt = execute_command(
            self.member, {"command": command, **args}, generator=self.generator
        )
        return answer_for(receipt.entry, receipt.member) if receipt.entry else {}

    def create(self, name, /, **args):
        return self.do("create_character", name=name, **args)["character"]

    def facts(self, character):
        return characters.facts(self.viewer, character)

    def sheet(self, character):
        return self.facts(character).sheet

    def log(self):
        """The sentences that this person can read, oldest first."""
        entries = log_page(self.viewer, size=1000).entries[::-1]
        return [" ".join(beat.text for beat in entry.beats) for entry in entries]

    def get(self, path="", **more):
        return self.client.get(self.root + path, **more)

    def page(self, path=""):
        """Of the page that this address leads to."""
        response = self.get(path, follow=True)
        assert response.status_code == 200, response.status_code
        return response.text

    def tap(self, command, /, fields=None, *, htmx=True, **args):
        """Press a button, as a page would: `args` are on the button and `fields` in its form."""
        data = {"tap": urlencode({"command": command, **args}, doseq=True), **(fields or {})}
        headers = {"HX-Request": "true"} if htmx else {}
        return self.client.post(f"{self.root}/do", data, headers=headers)


@dataclass
class Cast:
    campaign: object
    referee: Person
    player: Person
    other: Person
    outsider: Person


def make_cast(game="kiwf", name="The Salt Road"):
    referee = AccountFactory()
    campaign = open_campaign(referee, name=name, game=game).campaign
    players = [AccountFactory(), AccountFactory()]
    for account, called in zip(players, ("Sam", "Noor"), strict=True):
        join(campaign, account, name=called)
    people = (referee, *players, AccountFactory())
    return Cast(campaign, *(Person(account, campaign) for account in people))
