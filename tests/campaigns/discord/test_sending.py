"""A sender's turn, a step at a time, with the waits skipped."""

from datetime import timedelta
from importlib.metadata import version

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.db.models.functions import Now

from campaigns.discord import client as posting
from campaigns.discord import leases
from campaigns.discord.commands import send_test, set_address, set_paused
from campaigns.discord.selectors import mirror_view
from campaigns.models import Webhook
from tests.campaigns.discord.mock import CODE
from tests.cast import make_cast


@async_to_sync
async def post(turn):
    async with posting.new_client() as client:
        return await posting.post(client, turn.address, turn.text)


def send(cast):
    Webhook.objects.update(not_before=Now() - timedelta(seconds=1))
    turn = leases.acquire(cast.campaign.id)
    if turn:
        leases.release(turn, post(turn))
    return turn


def wait(cast):
    """The seconds that the last turn asked for, less those that the test has taken since."""
    webhook = Webhook.objects.get(pk=cast.campaign.id)
    return pytest.approx((webhook.not_before - webhook.held_until).total_seconds(), abs=0.4)


def state(cast):
    return mirror_view(cast.referee.member)


@pytest.fixture
def noted(mirrored):
    mirrored.player.do("note", text="Hello")
    return mirrored


def test_entries_go_together_with_mentions_off(noted, discord):
    noted.other.do("note", text="@everyone")
    send(noted)
    [(path, message)] = discord.requests
    assert path == f"/api/webhooks/42/{CODE}?wait=true"
    assert message == {
        "content": "**Sam** · Hello\n**Noor** · \\@everyone",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    assert state(noted).sent_at
    assert leases.next_due() is None


@pytest.mark.parametrize("url", ["", "https://table.example.org"])
def test_the_server_names_itself_as_discord_asks(noted, discord, settings, url):
    settings.KIWF_URL = url
    send(noted)
    assert discord.agents == {f"DiscordBot ({url or 'kiwf-table'}, {version('kiwf-table')})"}


@pytest.mark.parametrize("api", ["api", "api/v6", "api/v10"])
def test_discord_itself_is_asked_in_version_10(api):
    asked = []

    def answer(request):
        asked.append(str(request.url))
        return httpx.Response(200, stream=httpx.ByteStream(b"{}"))

    client = httpx.AsyncClient(transport=httpx.MockTransport(answer))
    async_to_sync(posting.post)(client, f"https://discord.com/{api}/webhooks/1/a?thread_id=7", "Hi")
    assert asked == ["https://discord.com/api/v10/webhooks/1/a?thread_id=7&wait=true"]


def test_a_thread_is_kept(noted, discord):
    set_address(noted.referee.member, f"{discord.address}?thread_id=7")
    send(noted)
    assert discord.requests[0][0].endswith("?thread_id=7&wait=true")


def test_messages_fit_when_emoji_count_double(mirrored, discord):
    for count in (600, 600, 2500):
        mirrored.player.do("note", text="🔥" * count)
    while send(mirrored):
        pass
    assert len(discord.requests) == len(discord.messages) == 5
    assert "".join(discord.messages).count("🔥") == 3700


@pytest.mark.parametrize(
    ("answer", "seconds", "waiting"),
    [
        ((429, {"retry_after": 64.5}, {"Retry-After": "70"}), 64.5, 1),
        ((429, "busy", {"Retry-After": "65"}), 65, 1),
        ((429, {"retry_after": 1e99}, {}), 86_400, 1),
        ((200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "42.5"}), 42.5, 0),
    ],
)
def test_rate_limits_are_waited_out(noted, discord, answer, seconds, waiting):
    discord.answers = [answer]
    send(noted)
    assert (wait(noted), state(noted).waiting, state(noted).error) == (seconds, waiting, "")
    set_address(noted.referee.member, discord.address)
    send_test(noted.referee.member)
    assert leases.acquire(noted.campaign.id) is None
    assert seconds - 30 < leases.next_due()[1] <= seconds


def test_a_global_limit_holds_every_campaign(noted, discord):
    second = make_cast()
    set_address(second.referee.member, f"{discord.address}2")
    second.player.do("note", text="Me too")
    discord.answers = [(429, {"retry_after": 60, "global": True}, {})]
    send(noted)
    assert leases.acquire(second.campaign.id) is None


def test_trouble_doubles_the_wait_and_loses_nothing(noted, discord):
    discord.answers = [(500, {}, {}), (None, {}, {}), (429, {"retry_after": "nan"}, {})]
    for seconds in (1, 2, 4):
        send(noted)
        assert wait(noted) == seconds
    assert "Trying again" in noted.referee.page("/discord")
    Webhook.objects.update(failures=5000)
    discord.answers = [(503, {}, {})]
    send(noted)
    assert wait(noted) == 600
    send(noted)
    assert discord.messages == ["**Sam** · Hello"]
    assert not state(noted).retrying


def test_a_server_that_does_not_answer_is_tried_again(noted, discord, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.05)
    discord.delay = 2
    send(noted)
    assert (state(noted).error, state(noted).waiting) == ("Discord could not be reached.", 1)


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [*((status, 0, f"({status})") for status in (401, 403, 404, 307)), (400, 220001, "forum")],
)
def test_a_dead_address_stops_until_another_is_saved(noted, discord, status, code, words):
    body = {"code": code, "message": CODE}
    discord.answers = [(status, body, {"Location": f"{discord.origin}/elsewhere"})]
    send(noted)
    assert send(noted) is None
    assert len(discord.requests) == 1
    page = noted.referee.page("/discord")
    assert "Stopped" in page
    assert words in page
    assert CODE not in page

    set_address(noted.referee.member, f"{discord.address}2")
    send(noted)
    assert discord.messages == ["**Sam** · Hello"]


def test_a_refused_entry_takes_no_other_with_it(noted, discord):
    noted.player.do("note", text="Rude")
    noted.player.do("note", text="Bye")
    discord.answers = [(400, {}, {}), (200, {}, {}), (400, {}, {})]
    while send(noted):
        pass
    assert discord.messages == ["**Sam** · Hello", "**Sam** · Bye"]
    assert "left out" in state(noted).error


def test_the_address_is_checked_again_when_sending(noted, discord, settings):
    settings.KIWF_WEBHOOK_ORIGINS = []
    send(noted)
    assert discord.requests == []
    assert state(noted).stopped


def test_one_sender_at_a_time_until_its_hold_runs_out(noted):
    first = leases.acquire(noted.campaign.id)
    assert leases.acquire(noted.campaign.id) is None
    Webhook.objects.update(held_until=Now() - timedelta(seconds=1))
    second = leases.acquire(noted.campaign.id)
    assert second.text == first.text
    leases.release(first, posting.Reply(posting.Outcome.FAILED))
    assert Webhook.objects.get().holder == second.holder


def test_the_old_addresss_answer_does_not_stop_the_new(noted, discord):
    turn = leases.acquire(noted.campaign.id)
    set_address(noted.referee.member, f"{discord.address}2")
    leases.release(turn, posting.Reply(posting.Outcome.STOPPED, "Gone."))
    assert send(noted)
    assert discord.messages == ["**Sam** · Hello"]


def test_nothing_is_sent_during_a_pause(noted):
    set_paused(noted.referee.member, paused=True)
    assert send(noted) is None
    assert state(noted).waiting == 1
