"""The games that this server plays."""

from django.http import HttpRequest
from ninja import Router

from campaigns.api import schemas
from rules.game import AnyGame
from rules.games import all_games
from rules.refusal import NotFound

router = Router(tags=["Games"])


@router.get("/games", response=list[schemas.Game])
def list_games(request: HttpRequest) -> list[AnyGame]:
    """Every game that a campaign can be opened for."""
    return list(all_games().values())


@router.get("/games/{game}", response=schemas.Rulebook)
def read_rules(request: HttpRequest, game: str) -> AnyGame:
    """A game's rules page."""
    if game not in all_games():
        raise NotFound("There is no such game.")
    return all_games()[game]
