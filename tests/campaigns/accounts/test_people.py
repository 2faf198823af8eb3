import re

import pytest
from django.test import Client

from campaigns.accounts.commands.membership import empty_solo, open_campaign
from campaigns.accounts.selectors.campaigns import solo_characters_of
from campaigns.cards.selectors.cards import visible_cards
from campaigns.models import Campaign
from rules.refusal import Forbidden, NotFound
from tests.cast import Person


def reissue(referee, player):
    page = referee.client.post(f"{referee.root}/people/{player.member.id}/reissue")
    return re.search(r"/enter/\w+", page.text)[0]


def test_a_reset_invite_stops_the_old_link_and_nobody_else(cast):
    cast.referee.do("reset_invite")

    assert Client().get(f"/join/{cast.campaign.invite}").status_code == 404
    assert Campaign.objects.get().invite in cast.referee.page("/people")
    assert Campaign.objects.get().invite not in cast.player.page("/people")


def test_a_removed_member_is_an_outsider_and_their_character_stays(cast):
    hero = cast.player.create("Brannoc")

    removal = cast.referee.do("remove_member", member=cast.player.member.id)["entry"]

    assert cast.player.get().status_code == 404
    assert cast.player.client.get(f"/join/{cast.campaign.invite}").status_code == 404
    assert cast.referee.facts(hero).name == "Brannoc"
    cast.referee.do("undo", entry=removal)
    assert cast.player.viewer.table.viewer.plays == {hero}


def test_a_co_referee_runs_the_table_but_cannot_unseat_its_founder(cast):
    cast.referee.do("create_card", kind="item", name="Ring", secret="It listens")
    cast.referee.do("set_role", member=cast.player.member.id, referee=True)
    founder = cast.referee.member.id

    assert visible_cards(cast.player.viewer)[0].secret == "It listens"
    with pytest.raises(Forbidden):
        cast.player.do("remove_member", member=founder)
    with pytest.raises(Forbidden):
        cast.player.do("set_role", member=founder, referee=False)
    assert (
        cast.player.client.post(f"{cast.player.root}/people/{founder}/reissue").status_code == 403
    )


def test_a_reissued_seat_gives_the_characters_and_nothing_else_of_that_player(cast):
    hero = cast.player.create("Brannoc")
    elsewhere = open_campaign(cast.player.account, name="Their own game", game="kiwf").campaign
    device = Client()

    page = device.post(reissue(cast.referee, cast.player), follow=True)

    assert page.request["PATH_INFO"].endswith(hero)
    assert device.session["_auth_user_id"] != cast.player.account.id
    assert device.get(f"/c/{elsewhere.id}").status_code == 404
    assert cast.player.get().status_code == 404
    assert cast.player.client.get(f"/c/{elsewhere.id}").status_code == 200


def test_a_referee_who_opens_the_seat_link_gains_nothing_and_does_not_spend_it(cast):
    link = reissue(cast.referee, cast.player)

    assert "already have a place" in cast.referee.client.post(link).text
    assert Client().post(link).status_code == 302


def test_a_seat_link_kept_by_a_former_co_referee_is_void(cast):
    cast.referee.do("set_role", member=cast.other.member.id, referee=True)
    link = reissue(cast.other, cast.player)

    cast.referee.do("set_role", member=cast.other.member.id, referee=False)

    assert Client().post(link).status_code == 404


def test_a_lent_character_is_run_but_not_owned(cast):
    hero = cast.player.create("Brannoc")
    cast.player.do("write_notes", character=hero, text="I owe the sexton")
    cast.player.do("lend_character", character=hero, member=cast.other.member.id)

    cast.other.do("add_gold", character=hero, amount=3)
    assert "sexton" not in cast.other.page(f"/characters/{hero}")
    for command, args in (("remove_character", {}), ("write_notes", {"text": ""})):
        with pytest.raises(Forbidden):
            cast.other.do(command, character=hero, **args)

    cast.player.do("lend_character", character=hero)
    with pytest.raises(Forbidden):
        cast.other.do("add_gold", character=hero, amount=3)


def test_a_stranger_makes_a_character_with_no_campaign(db, client):
    page = client.post("/solo", {"name": "Ida", "game": "kiwf"}, follow=True)
    root = page.request["PATH_INFO"].removesuffix("/characters/new")
    client.post(f"{root}/do", {"tap": "command=create_character&name=Wren"})

    assert "Wren" in client.get("/").text
    assert Client().get(f"/join/{Campaign.objects.get().invite}").status_code == 404


def test_a_character_made_alone_is_brought_to_a_table_whole(cast):
    alone = Person(cast.player.account, empty_solo(cast.player.account, "kiwf").campaign)
    wren = alone.create("Wren", faces=[6, 2, 3, 1])
    alone.do("add_gold", character=wren, amount=12)
    alone.do("add_goal", character=wren, text="Find the bell")
    alone.do("write_notes", character=wren, text="Afraid of herons")
    card = alone.do("create_card", kind="item", name="Lucky spoon")["card"]
    alone.do("give_card", card=card, character=wren)
    assert "Bring Wren" in cast.player.page("/characters/new")
    with pytest.raises(NotFound):
        cast.other.do("bring_character", solo=wren)

    brought = cast.player.do("bring_character", solo=wren)

    url = cast.player.facts(brought["character"]).url
    assert cast.player.sheet(brought["character"]) == alone.sheet(wren)
    assert all(text in cast.player.client.get(url).text for text in ("the bell", "herons", "Lucky"))
    assert alone.get(f"/characters/{wren}").url == url
    assert solo_characters_of(cast.player.account) == []

    cast.player.do("undo", entry=brought["entry"])
    assert [place.name for place in solo_characters_of(cast.player.account)] == ["Wren"]
