"""Adventures and maps in the API."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from campaigns.adventures.selectors import facts
from campaigns.adventures.selectors.adventures import all_adventures, find_adventure, find_part
from campaigns.adventures.selectors.maps import all_maps
from campaigns.adventures.views.adventures import zip_response
from campaigns.adventures.views.maps import map_response
from campaigns.api.pagination import Paging, paginate
from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema, gives_file

router = Router(tags=["Adventures and maps"])


class AdventurePlace(ResponseSchema):
    id: str
    key: str
    name: str
    text: str = Field(description="The Markdown under its heading.")
    visited: bool
    here: bool


class Adventure(ResponseSchema):
    id: str
    name: str
    on_run: bool
    text: str
    version: str
    places: list[AdventurePlace]


class Block(ResponseSchema):
    id: str = Field(description="For `show_block`.")
    text: str
    is_picture: bool


class Area(ResponseSchema):
    id: str
    points: list[tuple[float, float]]
    place: str | None
    revealed: bool


class Pin(ResponseSchema):
    id: str
    x: float
    y: float
    text: str
    by: str = Field(description="The id of a member.")
    hidden: bool


class Map(ResponseSchema):
    id: str
    name: str
    width: int
    height: int
    marker: tuple[float, float] | None
    pins: list[Pin]
    adventure: str | None = Field(description="Null for a player.")
    areas: list[Area] = Field(description="Empty for a player.")


@router.get("/campaigns/{campaign}/adventures", response=list[Adventure])
def list_adventures(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[facts.AdventureFacts]:
    """For a referee, every adventure, oldest first. A player gets none."""
    viewer = viewer_of(request, campaign)
    listed = paginate(request, response, list(all_adventures(viewer).values()), paging)
    return [facts.adventure_facts(viewer, one) for one in listed]


@router.get("/campaigns/{campaign}/adventures/{adventure}", response=Adventure)
def read_adventure(request: HttpRequest, campaign: str, adventure: str) -> facts.AdventureFacts:
    """One adventure, with its places in their order."""
    viewer = viewer_of(request, campaign)
    return facts.adventure_facts(viewer, find_adventure(viewer, adventure))


@router.get(
    "/campaigns/{campaign}/adventures/{adventure}/parts/{part}/blocks", response=list[Block]
)
def list_blocks(
    request: HttpRequest, campaign: str, adventure: str, part: str
) -> list[facts.BlockFacts]:
    """The boxed texts and pictures of a place. The part `start` is what comes before the first."""
    viewer = viewer_of(request, campaign)
    found = find_adventure(viewer, adventure)
    return facts.blocks_in(viewer, found, find_part(found, part))


@router.get(
    "/campaigns/{campaign}/adventures/{adventure}/export",
    openapi_extra=gives_file("application/zip"),
)
def export_adventure(request: HttpRequest, campaign: str, adventure: str) -> HttpResponse:
    """One zip, with its pictures, maps and what it links to, and no state of play."""
    return zip_response(viewer_of(request, campaign), adventure)


@router.get("/campaigns/{campaign}/maps", response=list[Map])
def list_maps(request: HttpRequest, campaign: str) -> list[facts.MapFacts]:
    """The maps that you may see. A player sees one while any of its areas is revealed."""
    viewer = viewer_of(request, campaign)
    return [facts.map_facts(viewer, key) for key in all_maps(viewer)]


@router.get("/campaigns/{campaign}/maps/{map_id}/picture", openapi_extra=gives_file("image/jpeg"))
def read_map_picture(request: HttpRequest, campaign: str, map_id: str) -> HttpResponse:
    """The map at its full size. A player's has only what is revealed."""
    return map_response(request, viewer_of(request, campaign), map_id)
