"""What happens to a posted form, with JavaScript and without."""

from html.parser import HTMLParser

import pytest
from django.test import Client

from campaigns.models import Entry
from rules.refusal import version_of


class Fields(HTMLParser):
    """The hidden fields and text areas of a page, as a browser would send them."""

    def __init__(self, html):
        super().__init__()
        self.values, self._area = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if attrs.get("type") == "hidden":
            self.values.setdefault(attrs["name"], []).append(attrs["value"])
        self._area = attrs["name"] if tag == "textarea" else None

    def handle_data(self, data):
        if self._area:
            self.values[self._area], self._area = [data], None


@pytest.fixture
def hero(cast):
    return cast.player.create("Brannoc")


def test_a_button_overrides_a_field_and_fields_of_other_commands_are_dropped(cast, hero):
    response = cast.player.tap("add_gold", {"amount": "3", "text": "x"}, character=hero, amount=7)

    assert (response.status_code, cast.player.sheet(hero)["gold"]) == (204, 7)


def test_a_plain_form_goes_back_to_its_page_and_only_to_this_campaign(cast, hero):
    def back(address):
        fields = {"_back": address}
        return cast.player.tap("add_gold", fields, htmx=False, character=hero, amount=1).url

    assert back(f"{cast.player.root}/log") == f"{cast.player.root}/log"
    assert back("//elsewhere.test") == back(f"{cast.player.root}\nX: y") == cast.player.root


def test_without_javascript_a_stale_edit_shows_both_texts_and_can_be_sent_again(cast, hero):
    cast.referee.do("write_gear", character=hero, text="Their torch")
    fields = {"text": "My <rope>\r\nand pole", "version": version_of("")}

    page = cast.player.tap("write_gear", fields, htmx=False, character=hero)

    assert page.status_code == 409
    assert "Their torch" in page.text
    cast.player.client.post(f"{cast.player.root}/do", Fields(page.text).values)
    assert cast.player.facts(hero).gear == "My <rope>\nand pole"


def test_real_dice_are_asked_for_one_throw_at_a_time(cast):
    cast.player.tap("set_dice", real_dice=True)

    pad = cast.player.tap("roll", htmx=False, expression="2d6!+d100")
    for asked, faces in (("2d6", "63"), ("1d6", "2"), ("1d100", ["77"])):
        assert pad.status_code == 202
        assert f"<b>{asked}</b>" in pad.text
        typed = {f"_face.{at}": face for at, face in enumerate(faces)}
        pad = cast.player.client.post(f"{cast.player.root}/do", Fields(pad.text).values | typed)

    assert Entry.objects.get(command="roll").answer == {"total": 88}


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"tap": "command=nonsense"},
        {"tap": "command=note&text=%00"},
        {"tap": "command=note&text=a&text.b=c"},
    ],
)
def test_a_mangled_form_is_refused_in_a_sentence(cast, data):
    response = cast.player.client.post(f"{cast.player.root}/do", data)

    assert response.status_code == 422
    assert 'class="refusal"' in response.text


def test_a_post_from_another_site_is_refused(cast):
    careful = Client(enforce_csrf_checks=True)
    careful.force_login(cast.player.account)

    response = careful.post(f"{cast.player.root}/do", {"tap": "command=note&text=Hello"})

    assert response.status_code == 403
    assert not Entry.objects.filter(command="note").exists()
