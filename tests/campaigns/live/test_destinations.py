"""Where each role can go, and where the addresses that people keep lead."""

import pytest

from campaigns.live.menu import nav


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
        ("/journal", "/story#journal", "/story#journal"),
        ("/library", "/settings#open_shelves", "#open_shelves"),
        ("/keeping", "/settings#export", "/story#export"),
    ],
)
def test_a_sections_address_leads_to_wherever_it_lies_for_the_viewer(cast, path, referees, players):
    for person, place in ((cast.referee, referees), (cast.player, players)):
        assert person.get(path).url == person.root + place
        assert f'id="{place.partition("#")[2]}"' in person.page(path)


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
