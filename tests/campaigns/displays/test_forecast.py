from campaigns.displays.selectors import forecasts
from campaigns.models import Entry


def test_the_referee_forecasts_a_prepared_fight_and_nothing_changes(cast):
    hero = cast.player.create("Brannoc", faces=[1, 1, 1, 1])
    before = cast.player.sheet(hero), Entry.objects.count()

    page = cast.referee.page("/forecast?fight=burning-mill")

    assert "Brannoc dies" in page
    assert "From 1,000 fights" in page
    assert (cast.player.sheet(hero), Entry.objects.count()) == before


def test_the_foes_on_the_table_are_forecast_against_the_party_as_it_stands(cast):
    cast.player.create("Brannoc", faces=[1, 1, 1, 1])
    assert "now" not in forecasts.fights(cast.referee.viewer)
    cast.referee.do("add_foes", monster="dragon")

    found = forecasts.forecast(cast.referee.viewer, "now")

    assert found.win.high < 0.02
    assert found.characters[0].dies.low > 0.9


def test_a_forecast_with_no_party_says_so(cast):
    page = cast.referee.get("/forecast?fight=burning-mill")

    assert page.status_code == 422
    assert "needs at least one character" in page.text


def test_players_have_no_forecast(cast):
    assert cast.player.get("/forecast").status_code == 404
    assert "Forecast" not in cast.player.page()
