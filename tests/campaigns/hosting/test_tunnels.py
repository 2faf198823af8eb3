import pytest
from django.test import Client

from campaigns.web import network
from tests.factories import PASSWORD

PUBLIC = "https://red-fox.example"
ADDRESS = "/server/public-address"


def friend(host="red-fox.example", visitor="192.0.2.1", **more):
    return Client(headers={"Host": host, "X-Forwarded-For": visitor, **more})


@pytest.mark.parametrize(
    "typed", [PUBLIC, " HTTPS://Red-Fox.example:443/ ", "red-fox.example", f"|  {PUBLIC}    |"]
)
def test_the_address_is_read_as_people_paste_it(laptop, cast, typed):
    assert friend().get("/").status_code == 400

    laptop.post(ADDRESS, {"address": typed})

    assert network.public_url() == PUBLIC
    assert friend().get("/").status_code == 200
    assert f'value="{PUBLIC}/join/' in cast.referee.page("/party")


@pytest.mark.parametrize(
    "typed", [f"{PUBLIC}/join/x", "ftp://a", "a b", "https://a:99999", "localhost:8000", "*", '"<']
)
def test_anything_else_is_refused_and_kept_in_its_field(laptop, typed):
    network.choose(public_url=PUBLIC)

    page = laptop.post(ADDRESS, {"address": typed})

    assert (page.status_code, page.context["address_form"]["address"].value()) == (422, typed)
    assert network.public_url() == PUBLIC


def test_an_old_address_is_no_longer_answered(laptop):
    laptop.post(ADDRESS, {"address": PUBLIC})
    laptop.post(ADDRESS, {"address": "https://blue-owl.example"})
    assert friend().get("/").status_code == 400

    laptop.post(ADDRESS, {"address": "https://blue-owl.example", "forget": ""})

    assert friend("blue-owl.example").get("/").status_code == 400


def test_with_phones_too_the_invite_has_both_addresses(laptop, cast):
    network.choose(public_url=PUBLIC, phones=True)

    assert 'value="http://127.0.0.2:0/join/' in cast.referee.page("/party")
    assert f'"{PUBLIC}/join/abc"' in laptop.get("/server/phones?invite=http://x/join/abc").text


@pytest.mark.parametrize("public", ["", PUBLIC])
def test_a_stranger_cannot_sign_up_even_if_the_tunnel_asks_for_localhost(laptop, public):
    network.choose(public_url=public)

    answer = friend("localhost:8000").post("/sign-up", {"name": "Eve", "password": PASSWORD})

    assert answer.status_code == 403


def test_a_friends_cookies_are_secure_and_the_laptops_are_not(laptop, cast):
    network.choose(public_url=PUBLIC)
    join = f"/join/{cast.campaign.invite}"
    rewriting = friend("localhost:8000", **{"X-Forwarded-Host": "red-fox.example"})

    for client, secure in (friend(), True), (rewriting, True), (Client(), ""):
        assert (
            client.post(join, {"name": "Ida", "new": ""}).cookies["kiwf_session"]["secure"]
            == secure
        )


def test_guesses_count_against_the_address_that_the_tunnel_saw(laptop):
    network.choose(public_url=PUBLIC)

    guesses = [friend(visitor=f"10.0.0.{n}, 192.0.2.1").get("/join/wrong") for n in range(21)]

    assert guesses[-1].status_code == 429
    assert friend(visitor="192.0.2.2").get("/join/wrong").status_code == 404


def test_a_public_servers_address_is_not_the_pages_to_change(laptop, settings):
    settings.KIWF_URL = "https://table.example"

    assert laptop.post(ADDRESS, {"address": PUBLIC}).status_code == 403
    assert "Friends elsewhere" not in laptop.get("/server").text


def test_a_sign_in_link_has_both_addresses_too(laptop):
    network.choose(public_url=PUBLIC, phones=True)

    page = laptop.post("/account/device").text

    assert 'value="http://127.0.0.2:0/enter/' in page
    assert f'value="{PUBLIC}/enter/' in page
