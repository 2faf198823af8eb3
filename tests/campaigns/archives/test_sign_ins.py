from django.contrib.sessions.models import Session
from django.test import Client

from campaigns.accounts import one_time_links, tokens
from tests.campaigns.archives.everything import text_in
from tests.kiwf_site.test_backup import backed_up


def signs_in(cookie):
    browser = Client()
    browser.cookies["kiwf_session"] = cookie
    return browser.get("/account").status_code == 200


def test_neither_the_database_nor_a_backup_holds_anything_that_signs_in(cast):
    account = cast.player.account
    cookie = cast.player.client.cookies["kiwf_session"].value
    link, token = one_time_links.issue(account=account), tokens.issue(account, name="Bot")

    text, stored = text_in(backed_up().getvalue()), Session.objects.get().pk

    assert [key for key in (cookie, link.rpartition("/")[2], token) if key in text] == []
    assert stored in text
    assert (signs_in(cookie), signs_in(stored)) == (True, False)


def test_signing_out_ends_the_session_on_the_server_too(cast):
    cookie = cast.player.client.cookies["kiwf_session"].value

    cast.player.client.post("/sign-out")

    assert (signs_in(cookie), Session.objects.count()) == (False, 0)
