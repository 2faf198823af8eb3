"""The shared screen, which anyone with its link may watch."""

from base64 import b64encode
from dataclasses import replace

import pytest
from django.test import Client

from campaigns.archives.commands.deletion import delete_campaign
from campaigns.displays.panels import TvPage
from campaigns.displays.selectors import tv
from campaigns.live.panels import DestinationPage
from campaigns.live.updates import ClientState, Subscription, updates
from campaigns.play.selectors import people
from rules.games import all_games
from tests.campaigns.archives.everything import PRIVATE, SECRET, everything, webp
from tests.cast import make_cast
from tests.pushes import whole_pages


def links_of(cast):
    return tv.links(cast.referee.viewer, "")


def pushed_to(address, seen=None):
    _, _, campaign, key = address.split("/")
    ask = (Subscription(campaign, None, None, TvPage(key, path=address)), seen or ClientState())
    return updates(campaign, [ask])[0]


def test_a_word_in_every_secret_field_is_not_shown_even_in_the_referees_browser(db):
    cast = everything()
    do, address = cast.referee.do, links_of(cast).plain
    do("show_card", card=cast.sword)
    do("improvise_foes", name="Ogre")
    page, seen = Client().get(address).text, pushed_to(address).client

    do("improvise_foes", name=SECRET, hidden=True)
    do("edit_card", card=cast.sword, secret=f"{SECRET} again")
    do("note", text=SECRET, to=cast.player.member.id)
    do("roll", expression=f"d6 # {SECRET}", audience="secret")
    do("save_table", name=SECRET, lines=SECRET)
    cast.player.do("write_notes", character=cast.wren, text=PRIVATE)
    cast.player.do("roll", expression=f"d6 # {PRIVATE}", audience="private")
    cast.player.do("check", character=cast.wren, trait="body", audience="blind")

    since = pushed_to(address, seen)
    assert (since.panels, since.entries, since.amended) == ([], [], [])
    assert cast.referee.client.get(address).text == Client().get(address).text == page
    assert SECRET in cast.referee.page()
    for text in (page, str(replace(pushed_to(address), client=None))):
        assert all(known in text for known in ("Wren", "Ogre", "It never dulls.", "9 damage"))
        for secret in (SECRET, PRIVATE, "Élodie", "ferryman", cast.campaign.invite):
            assert secret not in text


def test_every_game_has_a_tv_without_controls(db):
    for game in all_games():
        cast = make_cast(game)
        cast.player.create("Wren")

        room = Client().get(links_of(cast).plain).text.partition("<main")[2]

        assert ">Wren</h3>" in room, game
        assert not any(tag in room for tag in ("<button", "<form", "<a ", "<input")), game


def test_only_the_second_link_shows_the_invite_and_only_a_referee_gets_either(cast):
    links = links_of(cast)

    assert "QR code" not in Client().get(links.plain).text
    assert "QR code" in Client().get(links.inviting).text
    assert links.plain in cast.referee.page("/tv")
    assert cast.player.get("/tv").status_code == 403
    (update,) = whole_pages(cast.player.member, [DestinationPage(at="settings")]).values()
    assert links.plain not in "".join(update.panels)


def test_the_picture_is_that_of_the_card_shown_last(cast):
    do, address = cast.referee.do, links_of(cast).plain
    chart, key = (do("create_card", kind="item", name=name)["card"] for name in ("Chart", "Key"))
    do("set_card_picture", card=chart, picture=b64encode(webp()).decode())
    answers = [Client().get(f"{address}/picture").status_code]

    for card, shown in ((chart, True), (key, True), (key, False), (chart, False)):
        do("show_card", card=card, shown=shown)
        answers.append(Client().get(f"{address}/picture").status_code)

    assert answers == [404, 200, 404, 200, 404]


@pytest.mark.parametrize(
    "close",
    [
        lambda cast: cast.referee.do("reset_invite"),
        lambda cast: delete_campaign(cast.referee.member),
    ],
)
def test_a_closed_link_stops_working_and_sends_no_tv_to_the_referees_pages(cast, close):
    address = links_of(cast).plain
    seen = pushed_to(address).client

    close(cast)

    assert pushed_to(address, seen).leave_for == address
    for path in ("", "/stream", "/poll", "/picture"):
        assert cast.referee.client.get(address + path).status_code == 404


def test_removing_a_member_leaves_the_tv_on(cast):
    address = links_of(cast).plain

    cast.referee.do("remove_member", member=cast.player.member.id)

    assert Client().get(address).status_code == 200


def test_the_people_pages_reset_leaves_the_tv_on_but_shows_it_no_invite(cast):
    links, old = links_of(cast), people.invite(cast.referee.viewer)
    (button,) = old.reset.taps

    cast.referee.do(button.command, **dict(button.args))

    new = people.invite(cast.referee.viewer)
    assert new.code != old.code
    assert Client().get(links.plain).status_code == 200
    assert "QR code" in Client().get(links_of(cast).inviting).text
    formerly_inviting = Client().get(links.inviting)
    assert formerly_inviting.status_code == 200
    assert "QR code" not in formerly_inviting.text
