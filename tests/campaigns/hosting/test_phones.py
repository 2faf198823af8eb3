import socket
from types import SimpleNamespace

import pytest
from django.test import Client

from campaigns.web import network
from tests.factories import PASSWORD

SWITCH = "/server/phones/switch"


def card(name, *addresses):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in addresses]
    return SimpleNamespace(nice_name=name, ips=ips)


@pytest.mark.parametrize(
    ("routed", "order"),
    [
        ("10.0.0.7", ["10.0.0.7", "192.168.56.1", "10.0.0.8", "100.64.0.3"]),
        ("", ["192.168.56.1", "10.0.0.7", "10.0.0.8", "100.64.0.3"]),
    ],
)
def test_the_default_routes_address_comes_first(monkeypatch, routed, order):
    cards = [
        card("lo", "127.0.0.1"),
        card("VPN", "100.64.0.3"),
        card("VirtualBox", "192.168.56.1"),
        card("Cable", "169.254.3.3"),
        card("Wi-Fi", "10.0.0.7", "10.0.0.8"),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: cards)
    monkeypatch.setattr(network, "_address_of_default_route", lambda: routed)

    found = network.adapters.__wrapped__()

    assert [adapter.ip for adapter in found] == order
    assert len({adapter.name for adapter in found}) == 4


def test_the_switch_changes_the_invite_and_closes_sign_up(laptop, cast):
    assert "only on this computer" in cast.referee.page("/party")

    laptop.post(SWITCH, {"on": ""})

    assert 'value="http://127.0.0.2:0/join/' in cast.referee.page("/party")
    phone = Client(REMOTE_ADDR="127.0.0.9", headers={"Host": "127.0.0.2"})
    assert phone.post("/sign-up", {"name": "Eve", "password": PASSWORD}).status_code == 403
    assert phone.get(f"/join/{cast.campaign.invite}").status_code == 200

    laptop.post(SWITCH, {"off": ""})

    assert phone.get(f"/join/{cast.campaign.invite}").status_code == 400


def test_another_address_is_kept_through_off_and_on(laptop):
    for posted in ({"on": ""}, {"adapter": "VirtualBox"}, {"off": ""}, {"on": ""}):
        laptop.post(SWITCH, posted)
    assert network.adapter_for_phones().name == "VirtualBox"

    laptop.post(SWITCH, {"adapter": "Wi-Fi"})

    assert network.choices().adapter == ""


@pytest.mark.parametrize(
    "how",
    [
        {"REMOTE_ADDR": "127.0.0.9"},
        {"HTTP_HOST": "friends.example"},
        {"HTTP_X_FORWARDED_HOST": "friends.example"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_CF_CONNECTING_IP": "192.0.2.1"},
        {"HTTP_FORWARDED": "for=192.0.2.1"},
        {"HTTP_ORIGIN": "https://friends.example"},
    ],
)
def test_the_owner_through_a_tunnel_is_not_at_the_laptop(laptop, how):
    network.choose(public_url="https://friends.example")
    assert "Let phones join" in laptop.get("/server/phones").text

    assert "Let phones join" not in laptop.get("/server/phones", **how).text
    assert laptop.post(SWITCH, {"on": ""}, **how).status_code == 403
    assert not network.phones_may_join()


def test_a_player_at_the_laptop_has_no_switch(laptop, cast):
    here = {"HTTP_HOST": "127.0.0.1:8000"}

    assert "owner can let phones join" in cast.player.client.get("/server/phones", **here).text
    assert cast.player.client.post(SWITCH, {"on": ""}, **here).status_code == 403


def test_with_lan_the_switch_is_fixed_and_not_remembered(laptop, settings):
    settings.KIWF_PHONES = "always"

    laptop.post(SWITCH, {"adapter": "VirtualBox"})

    beside = laptop.get("/server/phones").text
    assert "http://127.0.0.3:0" in beside
    assert 'role="switch"' not in beside
    assert not network.choices().phones


def test_no_network_and_a_port_in_use_are_refused(laptop, settings, monkeypatch):
    with socket.create_server(("127.0.0.2", 0)) as taken:
        settings.KIWF_PORT = taken.getsockname()[1]
        assert "cannot listen at" in laptop.post(SWITCH, {"on": ""}).text
    monkeypatch.setattr(network, "adapters", tuple)

    assert "on no network" in laptop.post(SWITCH, {"on": ""}).text
    assert not network.phones_may_join()


def test_a_damaged_file_of_choices_lets_nobody_in(laptop, tmp_path):
    (tmp_path / "network.json").write_text('{"phones": tr')

    assert not network.phones_may_join()


@pytest.mark.parametrize("back", ["//elsewhere.example", "https://elsewhere.example", "/a\nb"])
def test_the_switch_leads_back_only_to_this_site(laptop, back):
    assert laptop.post(SWITCH, {"off": "", "next": back}).url == "/server"
