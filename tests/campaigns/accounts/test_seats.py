"""A seat goes to a new browser by its holder's link or a referee's yes, and in no other way."""

import pytest
from django.test import Client

from campaigns.accounts import one_time_links
from campaigns.archives.commands.deletion import delete_campaign
from campaigns.journal.selectors.pages import private_notes
from campaigns.models import Account, SeatRequest
from rules.refusal import Forbidden, NotFound, Refusal
from tests.cast import Person


def invite(cast):
    return f"/join/{cast.campaign.invite}"


def person_in(browser, cast):
    person = Person(Account.objects.get(id=browser.session["_auth_user_id"]), cast.campaign)
    person._client = browser
    return person


def joined(cast, name):
    browser = Client()
    browser.post(invite(cast), {"name": name, "new": ""})
    return person_in(browser, cast)


def asking(cast, seat, browser=None):
    browser = browser or Client()
    browser.post(invite(cast), {"seat": seat})
    return person_in(browser, cast)


def waiting():
    return list(SeatRequest.objects.filter(refused=False).values_list("id", flat=True))


@pytest.fixture
def mira(cast):
    mira = joined(cast, "Mira")
    mira.seat, mira.wren = mira.member.id, mira.create("Wren")
    mira.do("write_page", name="Diary", readers="me", text="I doubt the abbot")
    mira.do("save_roll", expression="3d6")
    cast.referee.do("note", text="The abbot lies", to=mira.seat)
    return mira


def test_a_name_only_brings_up_the_question(cast, mira):
    browser = Client()

    page = browser.post(invite(cast), {"name": "mira"})

    assert "Are you the Mira who plays Wren?" in page.text
    assert browser.get(mira.root).url.startswith("/sign-in")
    assert cast.campaign.members.filter(name__iexact="mira").count() == 1


def test_the_referees_yes_brings_the_seat_with_its_notes_and_rolls(cast, mira):
    phone = asking(cast, mira.seat)
    assert phone.get("/log").status_code == 404
    assert "Is this the Mira who plays Wren?" in cast.referee.page("/journal")
    assert "Is this the" not in cast.player.page("/journal")

    cast.referee.do("grant_seats", requests=waiting())

    assert phone.member.id == mira.seat
    assert "The abbot lies" in phone.page("/log")
    assert [note.name for note in private_notes(phone.viewer)] == ["Diary"]
    assert len(phone.member.saved_rolls) == 1
    old = mira.get()
    assert (old.status_code, "Your seat has moved" in old.text) == (404, True)


def test_a_refusal_leaves_the_seat_with_its_holder(cast, mira):
    stranger = asking(cast, mira.seat)
    with pytest.raises(Forbidden):
        cast.player.do("grant_seats", requests=waiting())
    [request] = waiting()

    cast.referee.do("refuse_seats", requests=[request])

    with pytest.raises(NotFound):
        cast.referee.do("grant_seats", requests=[request])
    assert "Not let in" in stranger.page("/seat")
    assert mira.member.id == mira.seat


def test_two_who_ask_for_one_seat_are_told_apart(cast, mira):
    for _ in range(2):
        asking(cast, mira.seat)

    assert len({request.dice for request in SeatRequest.objects.all()}) == 2
    assert "compare the dice" in cast.referee.page()
    with pytest.raises(Refusal, match="same seat"):
        cast.referee.do("grant_seats", requests=waiting())


def test_a_holder_can_ask_for_a_seat_back_that_went_to_the_wrong_person(cast, mira):
    stranger = asking(cast, mira.seat)
    cast.referee.do("grant_seats", requests=waiting())

    mira.client.post(f"{mira.root}/seat", {"ask": ""})
    cast.referee.do("grant_seats", requests=waiting())

    assert [note.name for note in private_notes(mira.viewer)] == ["Diary"]
    assert stranger.get().status_code == 404


@pytest.mark.parametrize("removed", [False, True])
def test_someone_who_joined_twice_becomes_one_again_by_a_link(cast, mira, removed):
    twin = joined(cast, "Mira")
    if removed:
        cast.referee.do("remove_member", member=twin.member.id)

    twin.client.post(one_time_links.issue(member=mira.member))

    assert twin.member.id == mira.seat
    assert cast.campaign.members.filter(name="Mira", removed=False).count() == 1


def test_the_founders_seat_cannot_be_asked_for(cast):
    answer = Client().post(invite(cast), {"seat": cast.referee.member.id})

    assert (answer.status_code, waiting()) == (404, [])


def test_whoever_has_lost_a_seat_is_told_why_at_home(cast):
    cast.referee.do("remove_member", member=cast.player.member.id)
    assert "A referee has removed you from The Salt Road." in cast.player.client.get("/").text
    assert "Name your campaign" not in cast.player.client.get("/").text

    delete_campaign(cast.referee.member)
    assert "The referee has deleted The Salt Road." in cast.other.client.get("/").text
