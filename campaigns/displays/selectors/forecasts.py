"""The fight forecast, which reads hidden foes and is for referees alone."""

from collections.abc import Mapping
from dataclasses import replace

from campaigns.engine.jobs import run_aside
from campaigns.engine.viewer import Sight
from rules.forecasts import Forecast, Forecaster
from rules.game import AnyTable
from rules.games import forecast_of
from rules.refusal import NotFound

ON_THE_TABLE = "now"


def _forecaster(sight: Sight) -> Forecaster[AnyTable]:
    if sight.game.forecaster is None or not sight.member.referee:
        raise NotFound("There is no such page.")
    return sight.game.forecaster


def fights(sight: Sight) -> Mapping[str, str]:
    """What can be forecast: names by id."""
    prepared = _forecaster(sight).fights(sight.table)
    foes = any(c.foe and c.in_play for c in sight.table.creatures.values())
    return {ON_THE_TABLE: "The foes on the table", **prepared} if foes else prepared


def forecast(sight: Sight, fight: str) -> Forecast:
    if fight not in fights(sight):
        raise NotFound("That fight is neither on the table nor in the library.")
    # The other process has no database, so it is handed everything, and makes no ids.
    table = replace(sight.table, library=dict(sight.table.library), new_id=str)
    prepared = None if fight == ON_THE_TABLE else fight
    return run_aside(forecast_of, sight.game.key, table, prepared, account=sight.member.account_id)
