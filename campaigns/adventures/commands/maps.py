"""Commands that add and change maps, draw and reveal their areas, and move the party's marker."""

from collections.abc import Mapping

from pydantic import Base64Bytes, Field

from campaigns.adventures.files.manifest import MAX_AREAS, MAX_MAPS
from campaigns.adventures.maps.shapes import Bounds, Point, Polygon, Share, size_of
from campaigns.adventures.maps.tiles import MEMORY, Tiles, check_map_size, tiles_from
from campaigns.adventures.models import Area, Map
from campaigns.adventures.selectors.adventures import find_adventure, find_place
from campaigns.adventures.selectors.maps import readable_maps
from campaigns.engine.command import (
    CommandContext,
    CommandResult,
    command,
    logged,
    two_step_command,
)
from campaigns.engine.db.bulk import Batch
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.undo import refuse_to_show_secret_words
from campaigns.engine.viewer import Viewer
from campaigns.models import Entry
from rules.moves import Args, Id, Name, Who
from rules.refusal import NotFound, Refusal


class NewMap(Args):
    name: Name
    picture: Base64Bytes
    adventure: Id | None = None


class OnMap(Args):
    map: Id


class Renaming(OnMap):
    name: Name
    adventure: Id | None = Field(None, description="Left out, the map belongs to none.")


class NewArea(OnMap):
    points: Polygon
    place: Id | None = None
    revealed: bool = False


class OnArea(Args):
    area: Id


class Tie(OnArea):
    place: Id | None = None


class AtPoint(OnMap):
    x: Share
    y: Share


def _cut(viewer: Viewer, args: NewMap) -> Tiles:
    check_map_size(len(args.picture))
    _adventure_id(viewer, args.adventure)
    job = (args.picture, viewer.state.campaign.deck_id)
    account = viewer.member.account_id
    return run_in_subprocess(tiles_from, *job, account=account, models=True, memory=MEMORY)


def _adventure_id(viewer: Viewer, key: str | None) -> str | None:
    return find_adventure(viewer, key).id if key else None


@two_step_command(Who.REFEREE, _cut)
def add_map(ctx: CommandContext, args: NewMap, tiles: Tiles) -> CommandResult:
    """Add a map: a picture file in base 64. Players see only its revealed areas."""
    row = new_map(ctx, args.name, tiles, _adventure_id(ctx.viewer, args.adventure))
    return logged(f"The map {row.name} is added.", secret=True, map=row.id)


def new_map(ctx: CommandContext, name: str, tiles: Tiles, adventure: str | None) -> Map:
    if readable_maps(ctx.viewer).count() >= MAX_MAPS:
        raise Refusal(f"A campaign keeps at most {MAX_MAPS} maps. Remove one first.")
    ctx.ledger.add_all(Batch([tiles.overview, *tiles.tiles]))
    row = Map(campaign_id=ctx.state.campaign.id, name=name, adventure_id=adventure)
    row.overview, row.tiles = tiles.overview, [tile.id for tile in tiles.tiles]
    row.width, row.height = tiles.size
    return ctx.ledger.add(row)


def find_map(ctx: CommandContext, key: str) -> Map:
    if (row := readable_maps(ctx.viewer).filter(id=key).first()) is None:
        raise NotFound("There is no such map.", field="map")
    return row


def is_known(row: Map) -> bool:
    return row.areas.filter(removed=False, revealed=True).exists()


@command(Who.REFEREE)
def edit_map(ctx: CommandContext, args: Renaming) -> CommandResult:
    """Rename a map, and say which adventure it belongs to."""
    row = find_map(ctx, args.map)
    old = row.name
    ctx.ledger.set(row, name=args.name, adventure_id=_adventure_id(ctx.viewer, args.adventure))
    if old != row.name:
        return logged(f"The map {old} is now called {row.name}.", secret=not is_known(row))
    text = f"The map {row.name} changes its adventure."
    return logged(text, secret=True) if ctx.ledger.changes else CommandResult(())


def after_undo(ctx: CommandContext, entry: Entry) -> None:
    refuse_to_show_secret_words(ctx, entry, readable_maps(public_viewer(ctx.state)), ("name",))


@command(Who.REFEREE)
def remove_map(ctx: CommandContext, args: OnMap) -> CommandResult:
    """Remove a map. Undo brings it back."""
    row = find_map(ctx, args.map)
    ctx.ledger.remove(row)
    return logged(f"The map {row.name} is removed.", secret=True)


@command(Who.REFEREE)
def add_area(ctx: CommandContext, args: NewArea) -> CommandResult:
    """Draw an area, hidden unless `revealed`. Its `points` are `[x, y]` pairs, from 0 to 1.

    Two points are the opposite corners of a box.
    """
    row = find_map(ctx, args.map)
    if size_of(args.points) * row.width * row.height < 1:
        raise Refusal("Those points enclose nothing.", field="points")
    if row.areas.filter(removed=False).count() >= MAX_AREAS:
        raise Refusal(f"A map has at most {MAX_AREAS:,} areas. Remove some first.")
    area = Area(map=row, points=[list(point) for point in args.points], revealed=args.revealed)
    area.place_id = _place_id(ctx, row, args.place)
    ctx.ledger.add(area)
    if args.revealed:
        return logged(f"More of the map {row.name} is revealed.", area=area.id)
    return logged(f"An area is drawn on {row.name}.", secret=True, area=area.id)


def _place_id(ctx: CommandContext, row: Map, key: str | None) -> str | None:
    """A map that has no adventure joins that of its first place."""
    if not key:
        return None
    adventure, place = find_place(ctx.viewer, key)
    ctx.ledger.set(row, adventure_id=row.adventure_id or adventure.id)
    return place.id


def _find_area(ctx: CommandContext, key: str) -> Area:
    areas = Area.objects.filter(map__in=readable_maps(ctx.viewer), removed=False)
    if (area := areas.select_related("map").filter(id=key).first()) is None:
        raise NotFound("There is no such area.", field="area")
    return area


@command(Who.REFEREE)
def tie_area(ctx: CommandContext, args: Tie) -> CommandResult:
    """Tie an area to a place, so that entering the place reveals it. With none, untie it."""
    area = _find_area(ctx, args.area)
    ctx.ledger.set(area, place_id=_place_id(ctx, area.map, args.place))
    text = f"An area of {area.map.name} is {'tied to a place' if args.place else 'untied'}."
    return logged(text, secret=True) if ctx.ledger.changes else CommandResult(())


@command(Who.REFEREE)
def remove_area(ctx: CommandContext, args: OnArea) -> CommandResult:
    """Take an area off its map."""
    area = _find_area(ctx, args.area)
    ctx.ledger.remove(area)
    return logged(f"An area is taken off {area.map.name}.", secret=True)


@command(Who.REFEREE)
def reveal_area(ctx: CommandContext, args: OnArea) -> CommandResult:
    """Let the table see an area of a map."""
    area = _find_area(ctx, args.area)
    ctx.ledger.set(area, revealed=True)
    text = f"More of the map {area.map.name} is revealed."
    return logged(text) if ctx.ledger.changes else CommandResult(())


@command(Who.REFEREE)
def reveal_map(ctx: CommandContext, args: OnMap) -> CommandResult:
    """Let the table see all of a map, with every area of it."""
    row, whole = find_map(ctx, args.map), [list(one) for one in Bounds(0, 0, 1, 1).corners]
    areas = list(row.areas.filter(removed=False))
    for area in areas:
        ctx.ledger.set(area, revealed=True)
    if all(area.points != whole for area in areas):
        ctx.ledger.add(Area(map=row, points=whole, revealed=True))
    text = f"All of the map {row.name} is revealed."
    return logged(text) if ctx.ledger.changes else CommandResult(())


@command(Who.REFEREE)
def hide_area(ctx: CommandContext, args: OnArea) -> CommandResult:
    """Hide an area from the table again."""
    area = _find_area(ctx, args.area)
    ctx.ledger.set(area, revealed=False)
    text = f"An area of {area.map.name} is hidden again."
    return logged(text, secret=True) if ctx.ledger.changes else CommandResult(())


@command(Who.REFEREE)
def move_party(ctx: CommandContext, args: AtPoint) -> CommandResult:
    """Put the party's marker on a point of a map, and take it off any other."""
    row = find_map(ctx, args.map)
    put_marker(ctx, {row.id: (args.x, args.y)})
    text = f"The party’s marker moves on {row.name}."
    return logged(text, secret=True) if ctx.ledger.changes else CommandResult(())


def put_marker(ctx: CommandContext, points: Mapping[str, Point]) -> None:
    """By the ids of the maps that are to have it."""
    for row in readable_maps(ctx.viewer):
        ctx.ledger.set(row, marker=list(points.get(row.id, ())))
