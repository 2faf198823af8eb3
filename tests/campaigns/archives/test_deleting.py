from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from campaigns.accounts import one_time_links
from campaigns.accounts.commands.membership import empty_solo, open_campaign
from campaigns.accounts.selectors.seats import seats_to_ask_for
from campaigns.archives.commands import deletion
from campaigns.archives.commands.deletion import delete_campaign
from campaigns.archives.selectors.deletion import recently_deleted
from campaigns.engine.execution import execute_command
from campaigns.models import Account, Campaign, Entry, PrivateNote, PrivateNoteVersion
from campaigns.play.panels import TablePage
from rules.refusal import NotFound, Refusal
from tests.campaigns.api.scripts import Script, refusal
from tests.campaigns.archives.everything import archive_of, everything
from tests.campaigns.archives.test_archives import imported
from tests.cast import Person
from tests.factories import PASSWORD
from tests.pushes import whole_pages
from tests.routes import campaign_paths


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def delete(person):
    return person.client.post(f"{person.root}/keeping/delete")


def listed(person):
    return [one.name for one in recently_deleted(person.viewer)]


def leave(person, password=PASSWORD):
    return person.client.post("/account/delete", {"password": password})


def test_a_deleted_campaign_is_nowhere_until_its_founder_restores_it(full):
    full.referee.do("set_role", member=full.other.member.id, referee=True)
    before, link, member = (
        archive_of(full.referee),
        one_time_links.issue(member=full.player.member),
        full.player.member,
    )
    assert delete(full.other).status_code == 403
    delete(full.referee)

    for path in campaign_paths():
        answer = full.referee.get(path)
        assert answer.status_code in (404, 405) or answer.url == "/", path
    for path in (f"/join/{full.campaign.invite}", link):
        assert Client().get(path).status_code == 404
    refusal(Script(full.player).send("note", text="Hello?"), 404)
    assert Script(full.player).read("/campaigns") == []
    (update,) = whole_pages(member, [TablePage()]).values()
    assert update.leave_for == f"{full.player.root}/seat"

    restore = f"/deleted/{full.campaign.id}/restore"
    assert full.other.client.post(restore).status_code == 404
    assert restore in full.referee.client.get("/").text
    full.referee.client.post(restore)
    assert archive_of(full.referee) == before


def test_after_thirty_days_nothing_is_left_of_it_and_all_else_is(db):
    def census():
        models = (m for m in apps.get_models() if m._meta.app_label in ("sheets", "campaigns"))
        return {model: model._base_manager.count() for model in models}

    kept = everything()
    before, data = census(), archive_of(kept.referee)
    copy = imported(data)
    copy.do("write_page", name="Mine", readers="me")
    delete(copy)
    doomed = Campaign.objects.filter(id=copy.campaign.id)

    doomed.update(removed_at=days_ago(29))
    deletion.purge_expired()
    assert doomed.exists()

    doomed.update(removed_at=days_ago(31))
    assert copy.client.post(f"/deleted/{copy.campaign.id}/restore").status_code == 404
    deletion.purge_expired()
    copy.account.delete()
    assert census() == before
    assert archive_of(kept.referee) == data


def test_characters_cards_and_pages_come_back_from_the_list(full):
    referee, player = full.referee, full.player
    player.do("remove_character", character=full.wren)
    referee.do("discard_card", card=full.sword)
    referee.do("remove_page", page=full.quest)
    player.do("remove_page", page=full.note)
    referee.do("note", text="Play goes on.")
    assert listed(referee) == ["The bell?", "Ash", "Wren"]
    assert (listed(player), listed(full.other)) == (["Mine", "Wren"], [])
    with pytest.raises(NotFound):
        full.other.do("restore_character", removed=full.wren)

    for person in (player, referee):
        for one in recently_deleted(person.viewer):
            person.do(one.restore.command, **dict(one.restore.args))

    assert listed(referee) == listed(player) == []
    assert player.sheet(full.wren)["hit_faces"] == []
    assert "A grey *blade*." in player.page(f"/characters/{full.wren}")


def test_the_list_is_of_thirty_days_and_a_player_cannot_overrule_the_referee(cast):
    wren = cast.player.create("Wren")
    cast.player.do("remove_character", character=wren)
    cast.player.do("restore_character", removed=wren)
    entry = cast.referee.do("remove_character", character=wren)["entry"]
    assert (listed(cast.referee), listed(cast.player)) == (["Wren"], [])
    Entry.objects.filter(id=entry).update(made_at=days_ago(31))
    assert listed(cast.referee) == []


def test_a_removed_private_note_is_purged_after_thirty_days(cast):
    for name, days in (("Back", 31), ("Old", 31), ("Recent", 29)):
        cast.player.do("write_page", name=name, readers="me")
        note = PrivateNote.objects.filter(name=name)
        cast.player.do("remove_page", page=note.get().id)
        note.update(removed_at=days_ago(days))
    cast.player.do("restore_page", page=PrivateNote.objects.get(name="Back").id)
    assert listed(cast.player) == ["Recent"]

    deletion.purge_expired()

    for model in (PrivateNote, PrivateNoteVersion):
        assert {row.name for row in model.objects.all()} == {"Back", "Recent"}


def test_home_leads_back_to_a_deleted_character_that_had_no_table(cast):
    alone = Person(cast.player.account, empty_solo(cast.player.account, "kiwf").campaign)
    alone.do("remove_character", character=alone.create("Pip"))
    assert f"{alone.root}/settings#deleted" in alone.client.get("/").text
    assert "Restore Pip" in alone.page("/keeping")


def test_a_player_who_deletes_their_account_leaves_the_table_its_story(full):
    sam, log = full.player, full.referee.log()
    alone = Person(sam.account, empty_solo(sam.account, "kiwf").campaign)
    alone.create("Pip")
    script = Script(sam)
    assert "Pip" in sam.client.get("/account/delete").text
    assert leave(sam, "a guess").status_code == 422

    assert leave(sam).status_code == 302

    assert not Account.objects.filter(id=sam.account.id).exists()
    assert not PrivateNote.objects.exists()
    assert list(Campaign.objects.all()) == [full.campaign]
    refusal(script.get(), 401)
    assert full.referee.log() == [*log, "Sam has left the table for good."]
    assert full.referee.sheet(full.wren)["gold"] == 30
    assert "Sam" not in [seat.name for seat in seats_to_ask_for(full.campaign, None)]


def test_a_founders_campaign_passes_to_the_co_referee_for_good(full):
    promotion = full.referee.do("set_role", member=full.other.member.id, referee=True)["entry"]
    assert "Goes to Noor" in full.referee.client.get("/account/delete").text
    leave(full.referee)

    assert full.other.member.founder
    with pytest.raises(Refusal, match="cannot be undone"):
        full.other.do("undo", entry=promotion)
    assert PrivateNote.objects.count() == 1
    data = archive_of(full.other)
    assert archive_of(imported(data)) == data

    leave(full.other)
    assert full.player.member.referee
    leave(full.player)
    assert not Campaign.objects.filter(id=full.campaign.id).exists()


def test_a_deleted_campaign_takes_no_late_tap_and_cannot_be_copied_from(cast):
    late = cast.player.member
    second = open_campaign(cast.referee.account, name="Second", game="kiwf")

    delete_campaign(cast.referee.member)

    with pytest.raises(NotFound):
        execute_command(late, {"command": "note", "text": "Too late"})
    with pytest.raises(NotFound):
        execute_command(second, {"command": "copy_from_campaign", "source": cast.campaign.id})
