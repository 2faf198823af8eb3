"""A card that has left a player's sight tells them nothing new, and nor does a secret check."""

from base64 import b64encode

import pytest

from campaigns.displays.selectors import tv
from campaigns.engine.selectors.public import public_viewer
from sheets.models import Card
from tests.campaigns.archives.everything import webp
from tests.campaigns.cards.dealing import Table, seen

CLUES = [{"text": "Ask the heron", "trait": "brains"}, {"text": "Dig", "trait": "brains"}]
PASS = [1]


@pytest.fixture
def table(cast):
    return Table(cast)


def on_tv(table):
    card = tv.card_on_show(public_viewer(table.referee.viewer.state), "")
    return card and card.name


def to_a_foe(table, card):
    (foe,) = table.referee.do("improvise_foes", name="Thief")["foes"]
    return table.referee.do("give_card", card=card, character=foe)


def left_behind(table, card):
    table.sam.do("put_card", card=card, place="loot")
    return table.referee.do("leave_loot")


def undealt(table, card):
    gift = table.referee.campaign.entries.get(command="give_card")
    return table.referee.do("undo", entry=gift.id)


DEPARTURES = {
    "to the deck": lambda table, card: table.referee.do("take_card", card=card),
    "to a foe": to_a_foe,
    "to a closed shop": lambda table, card: table.referee.do("put_card", card=card, place="shop"),
    "left behind": left_behind,
    "with its holder": lambda table, card: table.sam.do("remove_character", character=table.hero),
    "by an undo": undealt,
}


@pytest.mark.parametrize("depart", DEPARTURES.values(), ids=DEPARTURES)
def test_a_card_that_leaves_the_party_is_no_longer_on_show(table, depart):
    card = table.deal()
    table.sam.do("show_card", card=card)

    departure = depart(table, card)
    assert (seen(table.noor, card), on_tv(table)) == (None, None)

    table.referee.do("undo", entry=departure["entry"])
    assert on_tv(table) == "Sword"


def test_a_card_stays_on_show_among_the_party_and_when_shown_from_the_deck(table):
    card = table.write()
    table.referee.do("show_card", card=card)
    table.referee.do("edit_card", card=card, name="Sabre")
    assert on_tv(table) == "Sabre"

    table.referee.do("give_card", card=card, character=table.hero)
    table.sam.do("put_card", card=card, place="stash")
    assert on_tv(table) == "Sabre"


def test_a_card_that_an_earlier_release_left_on_show_reads_as_it_did_when_it_left(table):
    card = table.deal()
    table.sam.do("show_card", card=card)
    taking = table.referee.do("take_card", card=card)["entry"]
    table.referee.campaign.entries.get(id=taking).changes.filter(field="shown").delete()
    Card.objects.filter(id=card).update(shown=True)

    table.referee.do("edit_card", card=card, name="Soul jar")

    assert (seen(table.noor, card).name, on_tv(table)) == ("Sword", "Sword")


@pytest.mark.parametrize("way", ["to the deck", "to a foe", "left behind"])
def test_a_card_that_a_player_was_told_of_reads_as_they_last_saw_it(table, way):
    card = table.deal(true_name="Biter")
    table.reveal(card, "true_name", character=table.hero)
    table.referee.do("edit_card", card=card, name="Sabre")
    DEPARTURES[way](table, card)

    table.referee.do("edit_card", card=card, name="Soul jar", design={"true_name": "Lich"})
    table.referee.do("set_card_picture", card=card, picture=b64encode(webp()).decode())

    view = seen(table.sam, card)
    assert (view.name, view.true_name, view.picture) == ("Sabre", "Biter", "")
    assert table.sam.get(f"/cards/{card}/picture").status_code == 404
    assert "Sabre" in table.sam.page("/treasure/holders")

    table.referee.do("give_card", card=card, character=table.hero)
    assert seen(table.sam, card).name == "Soul jar"


def test_a_card_told_of_while_in_the_deck_reads_as_it_did_then(table):
    card = table.write(true_name="Biter")
    table.referee.do("edit_card", card=card, name="Sabre")
    table.reveal(card, "true_name", character=table.hero)
    table.referee.do("edit_card", card=card, name="Soul jar")
    table.reveal(card, "true_name", character=table.friend)

    assert (seen(table.sam, card).name, seen(table.noor, card).name) == ("Sabre", "Soul jar")


UNSEEN = [("referee", "secret"), ("referee", "private"), ("sam", "blind")]


@pytest.mark.parametrize(("who", "audience"), UNSEEN)
def test_an_unseen_study_finds_the_cure_only_once_it_is_revealed(table, who, audience):
    card = table.deal(curse={"cure": "Salt it"})
    before = seen(table.sam, card)

    study = getattr(table, who).do("study_card", card=card, faces=PASS, audience=audience)
    assert seen(table.sam, card) == before

    reveal = table.referee.do("reveal", entry=study["entry"])
    assert seen(table.sam, card).cure == "Salt it"

    table.referee.do("undo", entry=reveal["entry"])
    assert seen(table.sam, card) == before


@pytest.mark.parametrize(("who", "audience"), UNSEEN)
def test_an_unseen_check_leads_to_a_clue_only_once_it_is_revealed(table, who, audience):
    card = table.write(kind="ritual", name="Ward", stages=CLUES)
    own = {"card": card, "character": table.hero}
    table.referee.do("open_stage", **own)

    check = getattr(table, who).do("follow_clue", faces=PASS, audience=audience, **own)
    assert seen(table.sam, card).clues == ("Ask the heron",)

    table.referee.do("reveal", entry=check["entry"])
    assert seen(table.sam, card).clues == ("Ask the heron", "Dig")


def test_revealing_a_check_gives_no_clue_past_the_one_that_it_found(table):
    card = table.write(kind="ritual", name="Ward", stages=CLUES)
    own = {"card": card, "character": table.hero}
    table.referee.do("open_stage", **own)
    first = table.referee.do("follow_clue", faces=PASS, audience="secret", **own)
    table.referee.do("open_stage", **own)
    last = table.referee.do("follow_clue", faces=PASS, audience="secret", **own)

    table.referee.do("reveal", entry=first["entry"])
    assert seen(table.sam, card).name == "An unknown ritual"

    table.referee.do("reveal", entry=last["entry"])
    assert seen(table.sam, card).name == "Ward"


def test_a_private_study_tells_its_own_player_at_once(table):
    card = table.deal(curse={"cure": "Salt it"})

    table.sam.do("study_card", card=card, faces=PASS, audience="private")

    assert seen(table.sam, card).cure == "Salt it"
