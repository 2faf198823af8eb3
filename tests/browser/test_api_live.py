import httpx
from playwright.sync_api import expect

from tests.browser.screens import faults, press


def test_a_scripts_command_shows_live_until_its_token_is_revoked(cast, server, phone, desktop):
    referee, player = desktop(cast.referee), phone(cast.player, "/log")
    player.goto("/account")
    player.get_by_role("link", name="API tokens").click()
    player.get_by_label("Name").fill("Dice bot")
    press(player, "Make a token")
    token = player.get_by_label("Your new token").input_value()
    assert faults(player) == []

    def send(**order):
        url = f"{server.url}/api/v1/campaigns/{cast.campaign.id}/commands"
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.post(url, json=order, headers=headers, trust_env=False, timeout=30)

    send(command="create_character", name="Wren").raise_for_status()
    send(command="roll", expression="2d6 # the ford", faces=[3, 4]).raise_for_status()
    expect(referee.locator(".tile")).to_contain_text("Wren")
    expect(referee.locator("#entries")).to_contain_text("Sam rolls 2d6 (the ford)")

    press(player, "Revoke Dice bot")
    expect(player.get_by_role("status")).to_contain_text("no longer works")
    assert send(command="note", text="Anyone?").status_code == 401
