from sheets.models import Card
from tests.campaigns.cards.dealing import BLADE, curse, names, property_ids, seen
from tests.campaigns.library.forms import form_at


def fill_last(form, **values):
    for name, value in values.items():
        form.fields[form.name(name)] = [value]
    return form


def preview_of(form):
    return form.html.partition('id="card-preview"')[2]


def test_a_card_with_a_hidden_penalty_is_written_without_javascript(table):
    form = form_at(table.referee, "/cards/new").fill("design.", name="Ring", weight="0.5", gold="")
    form = fill_last(form.press("Add property"), name="Heavy", shows="hidden", part="curse")
    form = fill_last(form.press("Add boost"), to="dodge", amount="-2")

    card = form.press("Save").url.rpartition("/")[2]

    view = seen(table.referee, card)
    assert (view.name, view.weight, view.tags) == ("Ring", 0.5, ("Cursed",))
    assert view.properties[0].numbers == "−2 Dodge."


def test_the_preview_shows_what_is_typed_through_a_players_eyes(table):
    card = table.deal(BLADE, {"name": "Keen", "shows": "held"}, curse("dodge", -1))
    form = form_at(table.referee, f"/cards/{card}/edit").fill("design.", text="Unsaved")

    def through(eyes):
        shown = preview_of(form.fill("", eyes=eyes).press("Update the form"))
        return [word for word in ("Unsaved", "Keen", "Bane", "cannot see") if word in shown]

    assert through("") == ["Unsaved", "Keen", "Bane"]
    assert through("attuned") == ["Unsaved", "Keen"]
    assert through(table.sam.member.id) == ["Unsaved"]
    assert through(table.noor.member.id) == ["Unsaved", "cannot see"]
    assert seen(table.sam, card).text == ""


def test_a_property_stays_revealed_when_it_is_reworded_and_moved(table):
    card = table.deal(BLADE, curse("dodge", -1))
    table.reveal(card, "Bane")
    ids = property_ids(card)
    form = fill_last(form_at(table.referee, f"/cards/{card}/edit"), name="Woe")

    form.press("Move Bane up").press("Save")

    assert names(table.sam, card) == ["Woe", "Blade"]
    assert property_ids(card)["Woe"] == ids["Bane"]


def test_a_mistake_is_marked_and_nothing_typed_is_lost(table):
    form = form_at(table.referee, "/cards/new").fill("design.", name="Ring", weight="heavy")

    again = form.press("Save")

    assert again.response.status_code == 422
    assert again.fields["design.weight"] == ["heavy"]
    assert "Weight" in again.html.partition('id="design.weight:notes"')[2][:200]
    assert not Card.objects.exists()


def test_two_edits_at_once_lose_neither(table):
    card = table.write(BLADE)
    form = form_at(table.referee, f"/cards/{card}/edit").fill("design.", text="Mine")
    table.referee.do("edit_card", card=card, design={"true_name": "Theirs"})

    again = form.press("Save")
    assert again.response.status_code == 409
    again.press("Save")

    view = seen(table.referee, card)
    assert (view.text, view.true_name) == ("Mine", "Theirs")


def test_a_card_discarded_in_mid_edit_is_saved_as_a_new_one(table):
    card = table.write(BLADE)
    form = form_at(table.referee, f"/cards/{card}/edit")
    table.referee.do("discard_card", card=card)

    saved = form.press("Save").url.rpartition("/")[2]

    assert names(table.referee, saved) == ["Blade"]
    assert table.sam.get(f"/cards/{saved}/edit").status_code == 403
