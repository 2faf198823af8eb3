"""The owner's switch, tunnel and backups, on a server whose networks are loopback addresses."""

import httpx
import pytest
from playwright.sync_api import expect

from campaigns.accounts import ownership
from campaigns.models import Campaign
from tests.browser.screens import faults, live, press
from tests.campaigns.hosting.laptop import PHONE, VIRTUAL, WIFI, running_laptop
from tests.releases import KEPT

OLD_BACKUP = KEPT / "0.1.0" / "backup.zip"


@pytest.fixture
def server(cast, tmp_path):
    ownership.make_owner(cast.referee.account)
    with running_laptop(tmp_path) as laptop:
        yield laptop


def switch(page):
    return page.get_by_role("switch", name="Let phones join")


def test_phones_are_let_in_followed_to_a_new_network_and_shut_out(cast, server, desktop, phone):
    referee, invite = desktop(cast.referee, "/party"), f"/join/{cast.campaign.invite}"
    link = referee.locator("#link")
    expect(switch(referee)).not_to_be_checked()
    assert not server.listens_at(WIFI)

    switch(referee).click()
    expect(link).to_have_value(f"http://{WIFI}:{server.port}{invite}")
    referee.get_by_text("No phone has arrived yet").click()
    expect(referee.get_by_text("same Wi-Fi as this computer")).to_be_visible()
    assert faults(referee, "#invite") == []
    server.wait_until(WIFI, listens=True)
    assert not server.listens_at(VIRTUAL)

    server.joins_network("127.0.0.4")
    expect(link).to_have_value(f"http://127.0.0.4:{server.port}{invite}")
    server.wait_until(WIFI, listens=False)
    referee.get_by_text("Use another address", exact=True).click()
    press(referee, VIRTUAL, exact=False)
    expect(link).to_have_value(f"http://{VIRTUAL}:{server.port}{invite}")

    server.stop()
    server.start()
    server.wait_until(VIRTUAL, listens=True)
    with httpx.Client(transport=httpx.HTTPTransport(local_address=PHONE)) as device:
        assert "Take a seat" in device.get(link.input_value()).text
    expect(referee.get_by_text("A phone has arrived")).to_be_visible()
    player = phone(path=link.input_value())
    player.get_by_role("textbox").fill("Ida")
    press(player, "Take a seat")
    live(player)

    switch(referee).click()
    expect(player.locator("#offline")).to_contain_text("Offline")
    assert not server.listens_at(VIRTUAL)


def test_the_friends_link_follows_a_reset_of_the_invite(cast, server, desktop):
    referee = desktop(cast.referee, "/party")
    switch(referee).click()
    referee.get_by_role("link", name="A friend is elsewhere").click()
    referee.get_by_label("The tunnel’s address").fill("red-fox.example")
    referee.keyboard.press("Enter")
    expect(referee.get_by_role("status")).to_contain_text("Friends can reach")
    referee.goto(f"{cast.referee.root}/party")
    live(referee)

    server.do(cast.referee, "reset_invite")

    cast.campaign.refresh_from_db()
    remote = referee.get_by_label("For friends elsewhere")
    expect(remote).to_have_value(f"https://red-fox.example/join/{cast.campaign.invite}")


def test_a_friend_keeps_their_seat_when_the_tunnels_address_changes(cast, proxy, desktop, phone):
    proxy.streams = "buffered"
    cast.player.create("Wren")
    cast.referee.do("note", text="The abbot lies", to=cast.player.member.id)
    referee = desktop(cast.referee, "/party")

    for name in ("red-fox", "blue-owl"):
        referee.goto("/server")
        referee.get_by_label("The tunnel’s address").fill(f"http://{name}.localhost:{proxy.port}")
        referee.keyboard.press("Enter")
        expect(referee.get_by_role("status")).to_contain_text(name)
        referee.goto(f"{cast.referee.root}/party")
        friend = phone(path=referee.locator("#link").input_value())
        friend.get_by_role("textbox").fill("Sam")
        press(friend, "Take a seat")
        press(friend, "Yes, that’s me")
        press(referee, "Let in")

        expect(friend.locator("#vitals")).to_contain_text("Wren")
        expect(friend.locator("#entries")).to_contain_text("The abbot lies")
        expect(friend.locator("body")).to_have_attribute("data-live", "poll")
        assert name in friend.url


def test_a_backup_is_made_downloaded_and_restored_under_open_pages(cast, server, desktop, phone):
    cast.player.create("Wren")
    owner, player = desktop(cast.referee), phone(cast.player)
    owner.set_default_timeout(90_000)
    owner.goto("/server")
    press(owner, "Back up now")
    with owner.expect_download() as started:
        owner.get_by_role("link", name="Download").click()
    server.do(cast.referee, "note", text="After the backup")
    expect(player.locator("#entries")).to_contain_text("After the backup")

    owner.get_by_role("link", name="Restore from a file").click()
    upload = owner.get_by_label("The backup’s zip file")
    upload.set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": b"notes"})
    press(owner, "Replace everything")
    expect(owner.get_by_role("alert")).to_contain_text("Nothing was changed")
    upload.set_input_files(started.value.path())
    press(owner, "Replace everything")

    expect(owner.get_by_role("status")).to_contain_text("Restored")
    expect(player.locator("#entries")).not_to_contain_text("After the backup")
    assert faults(owner) == []

    owner.locator(".row", has_text="before a restore").get_by_text("Restore…").click()
    press(owner, "Replace everything")
    expect(player.locator("#entries")).to_contain_text("After the backup")


def test_whoever_restores_a_backup_with_no_owner_is_led_to_the_owners_link(cast, desktop):
    owner = desktop(cast.referee)
    owner.set_default_timeout(180_000)
    owner.goto("/server/restore")
    owner.get_by_label("The backup’s zip file").set_input_files(OLD_BACKUP)

    press(owner, "Replace everything")

    expect(owner.get_by_role("link", name="Sign in to make it the owner’s")).to_be_visible()
    assert Campaign.objects.exists()
    assert not Campaign.objects.filter(id=cast.campaign.id).exists()
