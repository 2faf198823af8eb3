"""Where each role can go, and where the addresses that people keep lead."""

import re

import pytest

from campaigns.live.menu import MENU, nav
from tests.cast import make_cast


def test_a_referee_has_five_destinations_and_a_player_four(cast):
    cast.player.create("Wren")
    expected = {
        cast.referee: ["Run", "Prepare", "Party", "Story", "Settings"],
        cast.player: ["Sheet", "Pack", "Table", "Story"],
    }

    for person, labels in expected.items():
        links = nav(person.viewer, "").links
        assert [link.label for link in links] == labels
        for link in links:
            assert f'href="{link.url}" aria-current="page"' in person.client.get(link.url).text


@pytest.mark.parametrize(
    ("path", "referees", "players"),
    [
        ("/people", "/party#players", "#players"),
        ("/hall", "/party#fallen", "#fallen"),
        ("/treasure", "/party#treasure", "/pack#treasure"),
        ("/next-session", "/story#next_session", "/story#next_session"),
        ("/library", "/settings#open_shelves", "#open_shelves"),
    ],
)
def test_a_sections_address_leads_to_wherever_it_lies_for_the_viewer(cast, path, referees, players):
    for person, place in ((cast.referee, referees), (cast.player, players)):
        assert person.get(path).url == person.root + place
        assert f'id="{place.partition("#")[2]}"' in person.page(path)


@pytest.mark.parametrize(
    ("path", "referees"), [("/journal", "/story#journal"), ("/keeping", "/settings#export")]
)
def test_what_is_too_large_for_a_players_story_is_a_link_away(cast, path, referees):
    assert cast.referee.get(path).url == cast.referee.root + referees
    assert f'id="{referees.partition("#")[2]}"' in cast.player.get(path).text
    assert f'href="{cast.player.root}{path}"' in cast.player.page("/story")


def test_a_player_who_follows_a_referees_link_reaches_their_own_page_for_it(cast):
    reached = [cast.player.get(path).url for path in ("/party", "/settings", "/cards", "/shop")]

    root = cast.player.root
    assert [url.partition("#")[0] for url in reached] == [root, root, *[f"{root}/pack"] * 2]


def test_a_sheet_lies_under_sheet_only_while_it_is_ones_own(cast):
    wren = cast.player.create("Wren")

    def current(person):
        return [link.label for link in nav(person.viewer, "", wren).links if link.current]

    assert [current(one) for one in (cast.player, cast.other, cast.referee)] == [
        ["Sheet"],
        ["Table"],
        ["Party"],
    ]


@pytest.mark.parametrize("game", ["kiwf", "one-sheet"])
def test_every_page_is_at_most_two_links_from_a_destination_without_search(db, game):
    cast = make_cast(game)
    rope = cast.referee.do("create_card", kind="item", name="Rope")["card"]
    cast.referee.do("give_card", card=rope, character=cast.player.create("Wren"))

    for person in (cast.referee, cast.player):
        viewer, root = person.viewer, person.root
        found = {link.url for link in nav(viewer, "").links}
        for _ in range(2):
            pages = [person.client.get(url, follow=True).text for url in found]
            found |= {*re.findall(rf'<a [^>]*href="({root}(?:/[a-z]+){{0,2}})["?#]', str(pages))}
        listed = [viewer.url(entry.route) for entry in MENU if entry.shown(viewer)]
        assert [url for url in {*listed} - found if person.client.get(url).status_code != 302] == []
