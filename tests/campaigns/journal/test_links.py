from campaigns.journal.selectors.backlinks import backlinks
from campaigns.journal.selectors.pages import page_facts
from campaigns.journal.selectors.text import as_html
from campaigns.models import GameSession
from tests.campaigns.journal.writing import links, typed, view, write


def test_links_to_pages_characters_and_cards_survive_renaming(cast):
    mill, wren = write(cast.referee, "Mill"), cast.player.create("Wren")
    ring = cast.referee.do("create_card", kind="item", name="Ring")["card"]
    cast.referee.do("give_card", card=ring, character=wren)
    cast.referee.do("show_card", card=ring)
    page = write(cast.player, "Tale", "[[mill]], [[Wren|she]], [[Ring]]")
    assert links(cast.player, page) == [("mill", mill), ("she", wren), ("Ring", ring)]

    cast.referee.do("edit_page", page=mill, name="Ruin")
    cast.player.do("rename_character", character=wren, name="Jay")
    cast.referee.do("edit_card", card=ring, name="Band")

    assert links(cast.player, page) == [("Ruin", mill), ("she", wren), ("Band", ring)]
    assert typed(cast.player, page).text == "[[Ruin]], [[Jay|she]], [[Band]]"
    assert page_facts(cast.player.viewer, page).text == "[[Ruin]], [[Jay|she]], [[Band]]"


def test_a_link_typed_before_its_thing_existed_survives_too(cast):
    page = write(cast.player, "Tale", "[[Mill]] [[Wren]]")
    note = write(cast.player, "Mine", "[[Wren]]", readers="me")
    mill, wren = write(cast.referee, "Mill"), cast.player.create("Wren")
    cast.referee.do("edit_page", page=mill, name="Ruin")
    cast.player.do("rename_character", character=wren, name="Jay")

    assert links(cast.other, page) == [("Ruin", mill), ("Jay", wren)]
    assert links(cast.player, note) == [("Jay", wren)]


def test_a_recaps_links_survive_and_count_once_it_is_published(cast):
    mill = write(cast.referee, "Mill")
    cast.referee.do("start_session")
    GameSession.objects.update(recap="To the [[Mill]].")
    cast.referee.do("edit_page", page=mill, name="Ruin")
    session = GameSession.objects.get()

    assert ">Ruin</a>" in as_html(cast.player.viewer, session.recap, session.links)
    assert backlinks(cast.player.viewer, mill) == ()
    cast.referee.do("write_recap", session=session.id, published=True)
    assert [link.name for link in backlinks(cast.player.viewer, mill)] == ["Session 1"]


def test_a_new_page_with_an_old_name_takes_only_new_links(cast):
    first = write(cast.player, "Mill")
    page = write(cast.player, "Tale", "[[Mill]]")
    cast.player.do("edit_page", page=first, name="Ruin")
    second = write(cast.player, "Mill")
    assert links(cast.player, page) == [("Ruin", first)]

    cast.player.do("edit_page", page=page, text=f"{typed(cast.player, page).text} [[Mill]]")
    assert links(cast.player, page) == [("Ruin", first), ("Mill", second)]


def test_a_character_is_told_from_a_page_of_the_same_name(cast):
    about, wren = write(cast.player, "Wren"), cast.player.create("Wren")
    offers = cast.player.get("/journal/suggestions?q=wr").json()
    page = write(cast.player, "Tale", " ".join(offer["link"] for offer in offers))
    assert links(cast.other, page) == [("Wren", about), ("Wren", wren)]


def test_a_link_to_nothing_offers_to_write_it(cast):
    page = write(cast.player, "Tale", "[[Salt & Ash]]")

    assert links(cast.referee, page) == [("Salt &amp; Ash", "new?name=Salt+%26+Ash")]
    (offer,) = view(cast.player, page).unwritten
    assert 'value="Salt &amp; Ash"' in cast.player.client.get(offer.url).text


def test_a_link_to_a_secret_is_the_same_as_a_link_to_nothing(cast):
    page = write(cast.referee, "Tale", "[[Lich]], [[Lich|an old man]] and [[Crown]]")

    def seen():
        player = cast.player
        suggested = player.get("/journal/suggestions").json()
        return view(player, page), typed(player, page), page_facts(player.viewer, page), suggested

    before = seen()
    lich = write(cast.referee, "Lich", "[[Tale]]", readers="referee")
    cast.referee.do("create_card", kind="item", name="Crown")
    cast.referee.do("edit_page", page=lich, name="Zorg")

    assert seen() == before
    assert view(cast.player, page).html == "<p>Lich, an old man and Crown</p>\n"
    cast.referee.do("edit_page", page=lich, readers="table")
    assert links(cast.player, page) == [("Zorg", lich), ("an old man", lich)]
    assert [link.name for link in view(cast.player, page).backlinks] == ["Zorg"]


def test_a_players_edit_neither_breaks_nor_unmasks_a_secret_link(cast):
    page = write(cast.referee, "Tale", "| Who |\n|-|\n| [[Lich|An old man]] |")
    lich = write(cast.referee, "Lich", readers="referee")
    theirs = write(cast.player, "Lich")
    text = typed(cast.player, page).text
    assert "Lich" not in text

    cast.player.do("edit_page", page=page, text=f"{text}\n\n[[Lich]]")

    assert links(cast.referee, page)[0] == ("An old man", lich)
    assert links(cast.player, page) == [("Lich", theirs)]


def test_code_holds_no_link(cast):
    write(cast.player, "Mill")
    page = write(cast.player, "Tale", "`[[Mill]]` \\[[Mill]]\n```\n[[Mill]]\n```")
    assert links(cast.player, page) == []


def test_backlinks_come_only_from_what_the_reader_can_read(cast):
    wren = cast.player.create("Wren")
    write(cast.referee, "Open", "[[Wren]]")
    write(cast.referee, "Half", secret="[[Wren]]")
    write(cast.referee, "Hidden", "[[Wren]]", readers="referee")
    write(cast.player, "Mine", "[[Wren]]", readers="me")

    def sources(person):
        return [link.name for link in backlinks(person.viewer, wren)]

    assert sources(cast.referee) == ["Open", "Half", "Hidden"]
    assert sources(cast.player) == ["Open", "Mine"]
    assert sources(cast.other) == ["Open"]
    assert "Open" in cast.other.page(f"/journal/mentions/{wren}")
