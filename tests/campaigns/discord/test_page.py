from campaigns.models import Entry, Outgoing, Webhook
from tests.campaigns.discord.mock import CODE


def press(person, action, **fields):
    data = {"action": action, **fields}
    return person.client.post(f"{person.root}/discord", data, follow=True)


def test_the_address_is_never_shown_again(cast, discord):
    entries = Entry.objects.count()
    saved = press(cast.referee, "save", address=f" {discord.address}\n")
    assert "Mirroring" in saved.text
    assert Webhook.objects.get().address == discord.address
    assert CODE not in saved.text + cast.referee.page("/discord/state")
    assert Entry.objects.count() == entries


def test_another_address_is_refused_and_the_old_one_kept(mirrored, discord):
    for address in ("", "not an address", f"{discord.address}/../x", "a\0b"):
        response = press(mirrored.referee, "save", address=address)
        assert response.status_code == 422
        assert 'id="id_address_error"' in response.text
    assert Webhook.objects.get().address == discord.address


def test_test_pause_resume_and_remove(mirrored):
    referee = mirrored.referee
    assert "1 entry" in press(referee, "test").text
    assert "The Salt Road" in Outgoing.objects.get().text
    assert "<h2>Paused" in press(referee, "pause").text
    assert "Resume first" in press(referee, "test").text
    assert "<h2>Mirroring" in press(referee, "resume").text
    assert "Connect a channel" in press(referee, "remove").text
    assert not Outgoing.objects.exists()
    assert [press(referee, action).status_code for action in ("test", "pause", "fly")] == [422] * 3


def test_only_a_referee_sees_or_changes_it(mirrored, discord):
    before = Webhook.objects.values().get()
    for person, status in ((mirrored.player, 403), (mirrored.outsider, 404)):
        assert person.get("/discord").status_code == status
        assert person.get("/discord/state").status_code == status
        for action in ("save", "test", "pause", "remove"):
            assert press(person, action, address=f"{discord.address}2").status_code == status
    assert Webhook.objects.values().get() == before
    assert not Outgoing.objects.exists()
