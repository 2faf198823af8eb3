"""What the weather feature gains by registering. `test_plugin.py` runs these."""

import io
import json
from zipfile import ZipFile

import pytest

from campaigns.archives.commands.archive_import import restore_archive
from campaigns.live.updates import ClientState, Subscription, updates
from tests.campaigns.api.scripts import Script
from tests.campaigns.archives.everything import archive_of, files_in
from tests.campaigns.plugin.weather.panels import WeatherPage
from tests.campaigns.plugin.weather.selectors import storms
from tests.cast import Person
from tests.factories import AccountFactory


@pytest.fixture(autouse=True)
def _two_storms(cast):
    cast.referee.do("brew_storm", name="Hailfall")
    cast.referee.do("brew_storm", name="Hailworm", hidden=True)


def imported(data):
    account = AccountFactory()
    return Person(account, restore_archive(io.BytesIO(data), account).campaign)


def storm_names(person):
    return [name for _, name in storms(person.viewer)]


def test_it_has_a_menu_entry_a_page_and_a_banner(cast):
    table, page = cast.player.page(), cast.player.page("/weather")

    assert f'href="{cast.player.root}/weather"' in cast.referee.page("/cards")
    assert '<p id="sky">Hailfall. </p>' in table
    assert '<p id="sky">Hailfall. </p>' in page


def test_its_panel_is_pushed_and_its_command_undone(cast):
    member = cast.player.member
    watching = Subscription(member.campaign_id, member.id, member.account_id, WeatherPage())

    def pushed(since):
        (update,) = updates(
            member.campaign_id, [(watching, since.client if since else ClientState())]
        )
        return update

    first = pushed(None)
    entry = cast.referee.do("brew_storm", name="Squall")["entry"]
    second = pushed(first)
    cast.referee.do("undo", entry=entry)

    assert second.panels == ['<p id="sky">Hailfall. Squall. </p>']
    assert pushed(second).panels == ['<p id="sky">Hailfall. </p>']


def test_it_is_searched_and_has_routes_in_the_api(cast):
    script = Script(cast.player)

    assert [hit["title"] for hit in script.read("search", q="hail", kind="storm")] == ["Hailfall"]
    assert script.read("weather") == ["Hailfall"]
    assert "Weather" in cast.player.page("/search?q=hail").partition('id="search"')[2]


def test_the_journal_links_to_it(cast):
    page = cast.referee.do("write_page", name="Omens", text="[[storm: Hailfall]]")["page"]

    assert '/weather" rel="noreferrer">Hailfall</a>' in cast.player.page(f"/journal/{page}")


def test_it_travels_in_an_archive(cast):
    assert storm_names(imported(archive_of(cast.referee))) == ["Hailfall", "Hailworm"]


def test_an_archive_from_before_it_existed_still_opens(cast):
    files = files_in(archive_of(cast.referee))
    manifest = json.loads(files["manifest.json"])
    del files["storms.jsonl"], manifest["rows"]["storms.jsonl"]
    changes = [line for line in files["changes.jsonl"].splitlines(True) if b"storm" not in line]
    manifest["rows"]["changes.jsonl"] = len(changes)
    files |= {"changes.jsonl": b"".join(changes), "manifest.json": json.dumps(manifest)}
    with ZipFile(older := io.BytesIO(), "w") as packed:
        for name, data in files.items():
            packed.writestr(name, data)

    assert storm_names(imported(older.getvalue())) == []
