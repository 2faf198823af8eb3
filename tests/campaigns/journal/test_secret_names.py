"""A name that is given in secret reaches nobody by way of a link."""

import pytest

from campaigns.journal.selectors import sessions
from campaigns.journal.selectors.pages import page_facts
from tests.campaigns.api.scripts import Script
from tests.campaigns.journal.test_secrets import MARKER, leaks
from tests.campaigns.journal.writing import links, typed, view, write


def a_hidden_page(referee):
    page = write(referee, "The Stranger", readers="referee")
    return lambda name: referee.do("edit_page", page=page, name=name)


def an_undealt_card(referee):
    card = referee.do("create_card", kind="item", name="The Stranger")["card"]
    return lambda name: referee.do("edit_card", card=card, name=name)


def a_private_note(writer):
    note = write(writer, "The Stranger", readers="me")
    return lambda name: writer.do("edit_page", page=note, name=name)


@pytest.mark.parametrize("secret", [a_hidden_page, an_undealt_card, a_private_note])
def test_saving_a_page_and_a_recap_keeps_a_new_name_secret(cast, secret):
    referee, rename = cast.referee, secret(cast.referee)
    page = write(referee, "Inn", "[[The Stranger]] drinks here.")
    session = referee.do("start_session")["session"]
    referee.do("write_recap", session=session, text="We met [[The Stranger]].", published=True)
    rename(MARKER)

    referee.do("edit_page", page=page, text=f"{typed(referee, page).text} Often.")
    referee.do("edit_page", page=page, text=f"{page_facts(referee.viewer, page).text} Alone.")
    in_the_editor = sessions.recap(referee.viewer, "1").editor.inputs[0].value
    referee.do("write_recap", session=session, text=f"{in_the_editor} Twice.")

    assert leaks(cast.player, [page]) == []
    assert view(cast.player, page).html == "<p>The Stranger drinks here. Often. Alone.</p>\n"
    assert sessions.recap(cast.player.viewer, "1").markdown == "We met [[The Stranger]]. Twice."
    assert Script(cast.player).read("search", q=MARKER) == []


def test_a_players_renamed_note_stays_theirs(cast):
    rename = a_private_note(cast.player)
    page = write(cast.player, "Inn", "[[The Stranger]]")
    rename(MARKER)
    cast.player.do("edit_page", page=page, text=f"{typed(cast.player, page).text} again")
    assert leaks(cast.other, [page]) == leaks(cast.referee, [page]) == []


def test_the_referee_reads_both_names_until_the_table_may(cast):
    referee = cast.referee
    stranger = write(referee, "The Stranger", readers="referee")
    page = write(referee, "Inn", "[[The Stranger]]", secret="[[The Stranger]]")
    referee.do("edit_page", page=stranger, name="Prince")
    write(referee, "The Stranger", readers="referee")
    referee.do("edit_page", page=page, text=f"{typed(referee, page).text} again")

    assert links(referee, page) == [("The Stranger (now Prince)", stranger)]
    assert typed(referee, page).secret == "[[Prince]]"
    referee.do("edit_page", page=stranger, readers="table")
    assert links(cast.player, page) == [("Prince", stranger)]
