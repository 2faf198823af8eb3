"""A script for each of the cast: a token, and no cookies."""

from django.test import Client

from campaigns.accounts import tokens


class Script:
    def __init__(self, person):
        self.token = tokens.issue(person.account, name="Tests")
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"}
        )
        self.root = f"/campaigns/{person.campaign.id}"

    def url(self, path):
        """A path with a leading slash is under the API, and any other under the campaign."""
        return "/api/v1" + (path if path.startswith("/") else f"{self.root}/{path}".rstrip("/"))

    def get(self, path="", /, **query):
        return self.client.get(self.url(path), query)

    def post(self, path, body):
        return self.client.post(self.url(path), body, content_type="application/json")

    def read(self, path="", /, **query):
        return accepted(self.get(path, **query))

    def send(self, command, /, **args):
        return self.post("commands", {"command": command, **args})

    def do(self, command, /, **args):
        return accepted(self.send(command, **args))

    def create(self, name, /, **args):
        return self.do("create_character", name=name, **args)["character"]

    def sheet(self, character):
        return self.read(f"characters/{character}")["sheet"]


def accepted(response):
    assert 200 <= response.status_code < 300, response.text
    return response.json()


def refusal(response, status):
    assert response.status_code == status, response.text
    assert response["Content-Type"] == "application/json"
    sentence = response.json()["error"]
    assert sentence.endswith("."), sentence
    return sentence


def within(value):
    """Every object at any depth of an answer."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from within(part)


def taps(value):
    return [part for part in within(value) if part.get("type") == "tap"]
