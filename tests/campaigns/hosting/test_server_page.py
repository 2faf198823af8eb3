import re
from importlib.metadata import version

from django.test import Client

from campaigns.accounts import users
from campaigns.models import Account

REFEREES = "/server/referees"


def allowed():
    return {account.id for account in users.allowed_referees()}


def test_it_shows_the_version_and_is_linked_for_the_owner_alone(laptop, cast):
    assert f"KIWF Table {version('kiwf-table')}" in laptop.get("/server").text
    assert 'href="/server"' in cast.referee.page("")
    assert 'href="/server"' not in cast.player.page("") + cast.player.client.get("/").text


def test_a_player_is_found_by_name_allowed_and_removed(laptop, cast):
    sam = cast.player.account.id

    assert f'name="allow" value="{sam}"' in laptop.post(REFEREES, {"name": "sAM"}).text
    assert sam not in allowed()
    laptop.post(REFEREES, {"allow": sam})
    assert sam in allowed()
    laptop.post(REFEREES, {"remove": sam})
    assert sam not in allowed()


def test_the_owner_cannot_be_removed(laptop, cast):
    assert laptop.post(REFEREES, {"remove": cast.referee.account.id}).status_code == 422
    assert cast.referee.account.id in allowed()


def test_a_new_referees_link_is_never_to_an_account_of_the_same_name(laptop, cast):
    page = laptop.post(REFEREES, {"name": cast.player.account.name, "new": ""}).text

    newcomer = Client()
    newcomer.post(re.search(r"/enter/\w+", page)[0])

    account = Account.objects.get(id=newcomer.session["_auth_user_id"])
    assert (account.may_referee, account.is_owner, account.memberships.count()) == (True, False, 0)


def test_only_a_listed_backup_is_downloaded(laptop, tmp_path):
    (tmp_path / "secret-key").write_text("key")

    for name in ("secret-key", "..%2F..%2Fsecret-key", "kiwf-2020-01-01-000000.zip"):
        assert laptop.get(f"/server/backups/{name}").status_code == 404
        assert laptop.post(f"/server/restore?backup={name}").status_code == 404
