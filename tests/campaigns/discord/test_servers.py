"""The chore inside real servers."""

import signal

import httpx
import pytest

from campaigns.accounts import tokens
from campaigns.models import Outgoing, Webhook
from tests.campaigns.discord.mock import eventually, serving

pytestmark = pytest.mark.django_db(transaction=True)


def write(server, person, *texts):
    url = f"{server.url}/api/v1/campaigns/{person.campaign.id}/commands"
    headers = {"Authorization": f"Bearer {tokens.issue(person.account, name='Tests')}"}
    with httpx.Client(headers=headers, trust_env=False, timeout=30) as client:
        for text in texts:
            client.post(url, json={"command": "note", "text": text}).raise_for_status()


def test_the_outbox_outlives_a_crash_and_a_tap_never_waits(mirrored, discord, tmp_path):
    discord.answers = [(503, {}, {})] * 100
    with serving(tmp_path, discord) as server:
        # Discord cannot answer while this is held, and the taps go through all the same.
        with discord.busy:
            write(server, mirrored.player, "One", "Two")
        eventually(lambda: Webhook.objects.filter(failures__gt=0, holder="").exists())
        server.stop(signal.SIGKILL)

        discord.answers, discord.delay = [], 1
        server.start()
        discord.wait_for("Two")
        write(server, mirrored.player, "Three")
        eventually(lambda: "Three" in discord.requests[-1][1]["content"])
    # Stopping let the message in flight land, so no later start would repeat it.
    assert not Outgoing.objects.exists()
    assert discord.lines == [f"**Sam** · {text}" for text in ("One", "Two", "Three")]


@pytest.mark.postgresql
def test_two_servers_send_each_entry_once_and_in_order(mirrored, discord, tmp_path):
    discord.delay = 0.2
    texts = [f"Note {number} {'x' * 300}" for number in range(30)]
    with serving(tmp_path, discord) as one, serving(tmp_path, discord) as two:
        for at in range(0, 30, 3):
            write((one, two)[at % 2], mirrored.player, *texts[at : at + 3])
        discord.wait_for("Note 29")
    assert discord.lines == [f"**Sam** · {text}" for text in texts]
    assert not discord.overlapped
