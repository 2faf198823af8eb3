import pytest
from django.db import connection, transaction

from campaigns.discord import outbox
from campaigns.discord.commands import set_paused
from campaigns.discord.selectors import mirror_view
from campaigns.models import Outgoing
from rules.refusal import Refusal

WORD = "xyzzyplugh"


def waiting():
    return list(Outgoing.objects.order_by("id").values_list("text", flat=True))


def test_only_what_every_player_reads_is_mirrored(mirrored):
    referee, player = mirrored.referee, mirrored.player
    referee.do("create_card", kind="item", name=WORD, secret=WORD)
    referee.do("improvise_foes", name=WORD, hidden=True)
    referee.do("note", text=WORD, to=player.member.id)
    player.do("note", text=WORD, secret=True)
    player.do("roll", expression=f"d6 # {WORD}", audience="blind")
    referee.do("undo", **referee.do("note", text=WORD, secret=True))
    assert waiting() == []

    referee.do("rename_me", name="Ref")
    referee.do("remove_member", member=mirrored.other.member.id)
    assert waiting()[1:] == ["**Ref** · Noor is no longer at the table."]


def test_undo_and_reveal_stand_on_their_own(mirrored):
    referee, player = mirrored.referee, mirrored.player
    player.do("undo", **player.do("rename_me", name="Samira"))
    roll = player.do("roll", expression="d20", faces=[17], audience="blind")
    referee.do("reveal", **roll)
    _, undo, reveal = waiting()
    assert undo.endswith(" · Undone: Sam now goes by Samira.")
    assert "The referee reveals:\nSam rolls " in reveal
    assert reveal.endswith("**17**")


def test_an_undone_note_is_not_sent_if_it_still_waits_and_is_never_quoted(mirrored):
    player = mirrored.player
    player.do("note", text="We rest.")
    player.do("undo", **player.do("note", text=WORD))

    assert waiting() == ["**Sam** · We rest.", "**Sam** · Undone: a note."]


def test_the_outbox_shares_the_commands_fate(mirrored):
    with pytest.raises(Refusal):
        mirrored.player.do("roll", expression="d6", faces=[1, 2])
    with transaction.atomic():
        mirrored.player.do("note", text="Lost")
        transaction.set_rollback(True)
    for _ in range(2):
        mirrored.player.do("note", text="Once", key="same")
    assert waiting() == ["**Sam** · Once"]


def test_a_campaign_without_a_webhook_makes_no_query_for_one(cast):
    made = []
    with connection.execute_wrapper(lambda run, sql, *rest: made.append(sql) or run(sql, *rest)):
        cast.player.do("note", text="Hi")
    assert made
    assert not [sql for sql in made if "webhook" in sql or "outgoing" in sql]


def test_what_happens_in_a_pause_is_never_sent(mirrored):
    for paused, text in ((False, "A"), (True, "B"), (False, "C")):
        set_paused(mirrored.referee.member, paused=paused)
        mirrored.player.do("note", text=text)
    assert waiting() == ["**Sam** · A", "**Sam** · C"]


def test_a_full_outbox_owns_up_to_the_gap(mirrored, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_WAITING", 2)
    for text in "ABCD":
        mirrored.player.do("note", text=text)
    assert waiting() == ["**Sam** · A", "**Sam** · B"]
    assert "Left out" in mirrored.referee.page("/discord")

    Outgoing.objects.all().delete()
    mirrored.player.do("note", text="E")
    assert waiting()[0].startswith("*2 entries could not be sent.")
    assert waiting()[1] == "**Sam** · E"
    assert mirror_view(mirrored.referee.member).left_out == 0
