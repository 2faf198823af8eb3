"""The fight forecast, which reads hidden foes and is for referees alone."""

from collections.abc import Mapping
from dataclasses import replace

from campaigns.adventures.selectors.foes import average_foes
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.viewer import Viewer
from rules.forecasts import Forecast, Forecaster
from rules.game import AnyTable
from rules.games import forecast_of
from rules.refusal import NotFound

ON_THE_TABLE = "now"


def available(viewer: Viewer) -> bool:
    return viewer.referee and viewer.game.forecaster is not None


def _forecaster(viewer: Viewer) -> Forecaster[AnyTable]:
    if viewer.game.forecaster is None or not viewer.referee:
        raise NotFound("There is no such page.")
    return viewer.game.forecaster


def fights(viewer: Viewer) -> Mapping[str, str]:
    """What can be forecast: names by id."""
    prepared = _forecaster(viewer).fights(viewer.table)
    foes = any(c.foe and c.in_play for c in viewer.table.creatures.values())
    return {ON_THE_TABLE: "The foes on the table", **prepared} if foes else prepared


def forecast(viewer: Viewer, fight: str, written: str = "") -> Forecast:
    """Of one of `fights`, or else of foes as an adventure writes them."""
    if fight not in fights(viewer) and not written:
        raise NotFound("That fight is neither on the table nor in the library.")
    # The worker process has no database, so it is handed everything, and makes no ids.
    table = replace(viewer.table, library=dict(viewer.table.library), new_id=str)
    foes = average_foes(viewer, written) or (None if fight == ON_THE_TABLE else fight)
    return run_in_subprocess(
        forecast_of, viewer.game.key, table, foes, account=viewer.member.account_id
    )
