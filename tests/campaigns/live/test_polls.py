"""What a poll carries, what it costs, and what it gives away."""

import pytest
from django.test import Client

from campaigns.archives.backups import backup
from campaigns.displays.tv_keys import tv_key
from campaigns.engine.selectors.log import PAGE
from tests.caches import forget_everything
from tests.campaigns.live.test_random_walk import backed_up
from tests.pushes import Screen


@pytest.fixture
def hero(cast):
    return cast.player.create("Wren", faces=[3, 3, 3, 3])


@pytest.fixture
def sheet(cast, hero):
    return Screen(cast.player.client, cast.player.root)


@pytest.fixture
def tv(cast, hero):
    return Screen(Client(), f"/tv/{cast.campaign.id}/{tv_key(cast.campaign, inviting=False)}")


def notes(person, count, **more):
    return [person.do("note", text=f"Note {at}", **more)["entry"] for at in range(count)]


def test_an_idle_poll_is_empty_and_takes_few_queries(sheet, tv, django_assert_max_num_queries):
    for screen in (sheet, tv):
        with django_assert_max_num_queries(8):
            response = screen.poll()

        assert (response.status_code, response.content) == (204, b"")
        assert "no-store" in response["Cache-Control"]


def test_new_entries_are_added_and_older_ones_amended(cast, sheet, tv):
    old = notes(cast.referee, PAGE + 5)[0]
    assert [screen.poll().json()["afresh"] for screen in (sheet, tv)] == [True, True]
    notes(cast.referee, PAGE - 1)
    cast.referee.do("undo", entry=old)
    forget_everything()

    for screen in (sheet, tv):
        message = screen.poll().json()

        assert (len(message["entries"]), "afresh" in message) == (PAGE, False)
        (amended,) = message["amended"]
        assert all(part in amended for part in (old, "Taken back."))
        screen.assert_as_reloaded()


def test_a_new_name_amends_the_log_and_a_new_role_replaces_it(cast, sheet):
    notes(cast.other, 1)
    log = Screen(cast.player.client, f"{cast.player.root}/log")

    cast.other.do("rename_me", name="Nadia")
    assert "afresh" not in log.poll().json()
    log.assert_as_reloaded()

    notes(cast.referee, 1, audience="secret")
    cast.referee.do("set_role", member=cast.player.member.id, referee=True)
    assert log.poll().json()["afresh"]
    log.assert_as_reloaded()


def test_secrets_change_no_poll_however_many_there_are(cast, hero, sheet, tv):
    def answers():
        found = [screen.ask(shown) for screen, shown in asked]
        return [(one.status_code, dict(one.headers), one.content) for one in found]

    asked = [(screen, shown) for screen in (sheet, tv) for shown in ("", screen.document.shown)]
    cast.referee.do("add_gold", character=hero, amount=3)
    asked += [(screen, screen.poll().json()["shown"]) for screen in (sheet, tv)]
    before = answers()

    secret = notes(cast.referee, 2 * PAGE, audience="secret")
    notes(cast.other, 1, audience="private")
    cast.referee.do("create_card", kind="item", name="Relic")
    cast.referee.do("undo", entry=secret[0])
    after = answers()

    for answer in (*before, *after):
        del answer[1]["Expires"]
    assert after == before
    assert [status for status, *_ in after] == [200] * 4 + [204] * 2


def test_the_id_of_a_secret_entry_is_answered_as_any_other_guess(cast, sheet):
    (secret,) = notes(cast.referee, 1, audience="secret")
    digests = sheet.document.shown.rpartition(".")[0]

    answers = {sheet.ask(f"{digests}.{guess}").content for guess in (secret, "a" * 12, "é" * 900)}

    assert len(answers) == 1
    assert secret.encode() not in answers.pop()


def test_a_restore_takes_later_entries_away(transactional_db, cast, sheet):
    saved = backed_up()
    notes(cast.referee, 2)
    sheet.poll()

    backup.Backup(saved).load(replace=True)
    cast.player.client.force_login(cast.player.account)

    assert sheet.poll().json()["afresh"]
    sheet.assert_as_reloaded()


def test_whoever_may_no_longer_look_is_refused(cast, sheet, tv):
    other = Screen(cast.other.client, cast.other.root)

    cast.referee.do("remove_member", member=cast.other.member.id)
    cast.player.client.logout()
    cast.referee.do("reset_invite")

    for screen in (sheet, other, tv):
        response = screen.poll()
        assert (response.status_code, 'class="refusal"' in response.text) == (404, True)
