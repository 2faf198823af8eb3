import pytest
from django.utils.html import escape

from campaigns.journal.selectors.pages import all_pages, page_facts
from campaigns.journal.selectors.versions import versions
from rules.games import all_games
from rules.refusal import Forbidden, NotFound, Refusal, Stale
from tests.campaigns.journal.writing import typed, view, write
from tests.cast import make_cast

HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize("game", all_games())
def test_every_game_has_a_journal(db, game):
    cast = make_cast(game)
    cast.player.create("Wren")
    quest = write(cast.player, "The bell", "Ask [[Wren]].", kind="quest")
    cast.referee.do("mark_quest", page=quest, progress="done")

    assert "The bell" in cast.other.page("/journal")
    assert "Wren</a>" in cast.referee.page(f"/journal/{quest}")
    assert cast.other.page("/search?q=wren").count('class="hit-character"') == 1


def test_each_change_can_be_undone_in_turn(cast):
    made = cast.player.do("write_page", name="Mill", text="One")
    page = made["page"]
    edit = cast.player.do("edit_page", page=page, name="Old mill", text="Two")
    gone = cast.player.do("remove_page", page=page)

    cast.player.do("undo", entry=gone["entry"])
    cast.player.do("undo", entry=edit["entry"])
    assert [(p.name, p.text) for p in all_pages(cast.other.viewer)] == [("Mill", "One")]
    assert len(versions(cast.other.viewer, page)) == 1
    cast.player.do("undo", entry=made["entry"])
    assert all_pages(cast.other.viewer) == ()
    cast.player.do("restore_page", page=page)
    assert len(versions(cast.other.viewer, page)) == 1


def test_anyone_edits_but_only_its_writer_or_the_referee_removes(cast):
    page = write(cast.player, "Mill")
    cast.other.do("edit_page", page=page, text="Burnt")
    with pytest.raises(Forbidden):
        cast.other.do("remove_page", page=page)
    cast.referee.do("remove_page", page=page)

    assert cast.other.get(f"/journal/{page}").status_code == 404
    assert "Bring it back" not in cast.player.page("/journal")
    assert "Bring it back" in cast.referee.page("/journal")
    cast.referee.do("restore_page", page=page)
    assert page_facts(cast.other.viewer, page).text == "Burnt"


@pytest.mark.parametrize("more", [{"secret": "x"}, {"readers": "referee"}])
def test_a_player_keeps_no_referees_secrets(cast, more):
    page = write(cast.referee, "Mill", secret="Rats")
    with pytest.raises(Forbidden):
        cast.player.do("write_page", name="Other", **more)
    with pytest.raises(Forbidden):
        cast.player.do("edit_page", page=page, **more)
    cast.player.do("edit_page", page=page, text="Mine", secret="")
    assert page_facts(cast.referee.viewer, page).secret == "Rats"


def test_a_name_is_refused_only_where_the_writer_can_see_its_twin(cast):
    write(cast.referee, "Élodie")
    write(cast.referee, "The Lich", readers="referee")

    with pytest.raises(Refusal, match="already a page"):
        write(cast.player, "ELODIE")
    write(cast.player, "The Lich")
    assert len(all_pages(cast.referee.viewer)) == 3


def test_saving_a_page_as_it_stands_logs_nothing(cast):
    page = write(cast.referee, "Mill", "[[Lich|An old man]] lives here.")
    assert cast.player.do("edit_page", page=page, text=typed(cast.player, page).text) == {}


def test_an_earlier_version_is_read_and_restored(cast):
    page = write(cast.referee, "Mill", "First", secret="Rats")
    cast.referee.do("edit_page", page=page, name="Ruin", text="First. Second", secret="Bats")

    assert "First" in cast.player.page(f"/journal/{page}/versions/1")
    cast.player.client.post(f"{cast.player.root}/journal/{page}/versions/1/restore")
    facts = page_facts(cast.referee.viewer, page)
    assert (facts.name, facts.text, facts.secret) == ("Mill", "First", "Bats")
    assert "Second" in cast.player.page(f"/journal/{page}/versions/2")
    cast.referee.do("restore_version", page=page, number=1)
    assert page_facts(cast.referee.viewer, page).secret == "Rats"
    for number in (0, -1, 9):
        with pytest.raises(NotFound):
            cast.referee.do("restore_version", page=page, number=number)


@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_stale_edit_shows_both_texts_and_loses_neither(cast, headers):
    page = write(cast.referee, "Mill", "First")
    form = {"text": "Sam’s words", "version": typed(cast.player, page).version}
    cast.other.do("edit_page", page=page, text="Noor’s words")
    address = f"{cast.player.root}/journal/{page}/edit"

    refused = cast.player.client.post(address, form, headers=headers)
    assert refused.status_code == 409
    assert "<mark>Noor’s words</mark>" in refused.text
    assert headers or ">Sam’s words</textarea>" in refused.text

    form["version"] = refused.context["refusal"].version
    cast.player.client.post(address, form, headers=headers)
    assert page_facts(cast.other.viewer, page).text == "Sam’s words"
    assert "Noor’s words" in cast.other.page(f"/journal/{page}/versions/2")


def test_a_secret_edit_is_stale_for_a_referee_and_nothing_to_a_player(cast):
    page = write(cast.referee, "Mill", "First")
    players, referees = typed(cast.player, page).version, typed(cast.referee, page).version
    log = cast.player.log()
    cast.referee.do("edit_page", page=page, secret="Rats")

    assert cast.player.log() == log
    assert len(versions(cast.player.viewer, page)) == 1
    with pytest.raises(Stale):
        cast.referee.do("edit_page", page=page, secret="Bats", version=referees)
    cast.player.do("edit_page", page=page, text="Second", version=players)


def test_a_text_for_a_page_that_has_gone_comes_back_as_a_new_page(cast):
    page = write(cast.referee, "Mill")
    cast.referee.do("remove_page", page=page)
    form = {"name": "Mill", "text": "Kept"}
    response = cast.player.client.post(f"{cast.player.root}/journal/{page}/edit", form)

    assert ">Kept</textarea>" in response.text
    assert f'action="{cast.player.root}/journal/new"' in response.text


@pytest.mark.parametrize("readers", ["table", "me"])
def test_the_form_leads_to_the_new_page(cast, readers):
    form = {"name": " Old  mill ", "kind": "place", "readers": readers, "text": "Damp"}
    response = cast.player.client.post(f"{cast.player.root}/journal/new", form, follow=True)
    assert "<h1>Old mill</h1>" in response.text


@pytest.mark.parametrize("name", ["Salt & Ash / #2?", "<b>", "🔥🐉", "火で殺せ", "a|b [c] *d*"])
def test_any_name_stays_that_text(cast, name):
    page = write(cast.player, name)
    link = cast.player.get("/journal/suggestions", data={"q": name}).json()[0]["link"]
    other = write(cast.player, "Other", link)

    assert f"<h1>{escape(name)}</h1>" in cast.other.page(f"/journal/{page}")
    assert f"/journal/{page}" in view(cast.other, other).html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script><img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [b](data:text/html,x)",
        "![a](https://example.com/a.png)",
        '[[<img src=x>|"><script>]] <!--fields-->',
    ],
)
def test_markdown_carries_no_script_and_fetches_nothing(cast, text):
    html = view(cast.referee, write(cast.player, "Mill", text)).html
    assert not any(bad in html for bad in ("<script", "<img", '="javascript', '="data', "<!--"))


def test_headings_sit_under_the_name_of_the_page(cast):
    html = view(cast.player, write(cast.player, "Mill", "# One\n#### Two")).html
    assert html == "<h2>One</h2>\n<h3>Two</h3>\n"
