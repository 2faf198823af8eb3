"""Maps as a viewer may know them. A player gets no hidden pin, and no area but as pixels."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.adventures.maps.shapes import Bounds, Mask, Polygon, bounds_of, mask_of, middle_of
from campaigns.adventures.models import Area, Map, Pin
from campaigns.adventures.selectors.adventures import all_places
from campaigns.engine.viewer import Viewer
from rules.controls import Choice, Form, Input, Tap, primary, tap
from rules.refusal import NotFound, version_of


@dataclass(frozen=True)
class AreaFacts:
    id: str
    points: Polygon
    place: str | None
    revealed: bool


@dataclass(frozen=True)
class PinFacts:
    id: str
    x: float
    y: float
    text: str
    by: str
    hidden: bool


@dataclass(frozen=True)
class WholeMap:
    """A map with all that is on it, secrets included: for commands and this package only."""

    row: Map
    areas: tuple[AreaFacts, ...]
    pins: tuple[PinFacts, ...]

    @cached_property
    def mask(self) -> Mask:
        revealed = [area.points for area in self.areas if area.revealed]
        return mask_of(revealed, [area.points for area in self.areas if not area.revealed])

    @cached_property
    def version(self) -> str:
        """Of the players' picture."""
        return version_of(self.row.overview_id, repr(self.mask))


@dataclass(frozen=True)
class AreaView:
    id: str
    # As an SVG takes them.
    points: str
    middle: tuple[str, str]
    key: str
    name: str
    revealed: bool
    toggle: Tap
    place: str


@dataclass(frozen=True)
class PinView:
    id: str
    at: tuple[str, str]
    text: str
    by: str
    hidden: bool
    controls: tuple[Tap, ...]


@dataclass(frozen=True)
class MapView:
    id: str
    name: str
    url: str
    width: int
    height: int
    picture: str
    # A larger one to fetch on zooming in, if there is one.
    sharper: str
    # What to zoom to at first, as "left top right bottom".
    bounds: str
    areas: tuple[AreaView, ...]
    pins: tuple[PinView, ...]
    marker: tuple[str, str] | None
    for_referee: bool
    # Nobody taps a TV.
    add_pin: Form | None
    others: tuple[Choice, ...]


def readable_maps(viewer: Viewer) -> QuerySet[Map]:
    rows = Map.objects.filter(campaign=viewer.campaign_id, removed=False)
    seen = Area.objects.filter(map=OuterRef("id"), removed=False, revealed=True)
    return (rows if viewer.referee else rows.filter(Exists(seen))).order_by("created_at", "id")


def all_maps(viewer: Viewer) -> Mapping[str, Map]:
    def read() -> dict[str, Map]:
        return {row.id: row for row in readable_maps(viewer)}

    state, name = viewer.state, (Map, viewer.referee)
    return state.keep(name, state.stamp(Map, Area), read, lambda found: 3000 * len(found))


def whole_map(viewer: Viewer, key: str) -> WholeMap:
    if (row := all_maps(viewer).get(key)) is None:
        raise NotFound("There is no such map.", field="map")

    def read() -> WholeMap:
        areas = row.areas.filter(removed=False).order_by("created_at", "id")
        pins = row.pins.filter(removed=False).order_by("created_at", "id")
        shapes = areas.values_list("id", "points", "place", "revealed")
        return WholeMap(
            row,
            tuple(AreaFacts(one[0], tuple(map(tuple, one[1])), *one[2:]) for one in shapes),
            tuple(
                PinFacts(*one) for one in pins.values_list("id", "x", "y", "text", "by", "hidden")
            ),
        )

    def weigh(whole: WholeMap) -> int:
        return sum(150 * len(area.points) for area in whole.areas) + 1000 * len(whole.pins)

    return viewer.state.keep((WholeMap, key), viewer.state.stamp(Map, Area, Pin), read, weigh)


def readable_pins(viewer: Viewer, whole: WholeMap) -> list[PinFacts]:
    return [pin for pin in whole.pins if viewer.referee or not pin.hidden]


def current_map(viewer: Viewer, tv_key: str = "") -> MapView | None:
    """The one that has the party's marker, or else the newest."""
    rows = sorted(all_maps(viewer).values(), key=lambda row: bool(row.marker))
    return map_view(viewer, rows[-1].id, tv_key) if rows else None


def map_of_place(viewer: Viewer, adventure: str, place: str) -> str | None:
    """The id of the map that shows it, or else of the best of its adventure's."""
    rows = list(all_maps(viewer).values())
    own = [row for row in rows if row.adventure_id == adventure]
    ranked = sorted(own, key=lambda row: not row.marker)
    tied = (row for row in ranked if any(a.place == place for a in whole_map(viewer, row.id).areas))
    found = next(tied, None) or next(iter(ranked), None)
    return found.id if found else None


def _percent(point: tuple[float, ...]) -> tuple[str, str]:
    return f"{point[0]:.2%}", f"{point[1]:.2%}"


def map_view(viewer: Viewer, key: str, tv_key: str = "") -> MapView:
    whole, referee = whole_map(viewer, key), viewer.referee
    row, version = whole.row, "whole" if referee else whole.version
    route = ("tv_map_picture", tv_key) if tv_key else ("map_picture",)
    bounds = Bounds(0, 0, 1, 1) if referee else bounds_of(*whole.mask.revealed)
    others = () if tv_key else (one for one in all_maps(viewer).values() if one.id != key)
    return MapView(
        id=key,
        name=row.name,
        url="" if tv_key else viewer.url("map", key),
        width=row.width,
        height=row.height,
        picture=viewer.url(*route, key, v=version, size="overview"),
        sharper=viewer.url(*route, key, v=version) if row.tiles else "",
        bounds=" ".join(f"{side:.4f}" for side in bounds),
        areas=_area_views(viewer, whole) if referee else (),
        pins=tuple(_pin_view(viewer, pin) for pin in readable_pins(viewer, whole)),
        marker=_percent(row.marker) if row.marker else None,
        for_referee=referee,
        add_pin=None if tv_key else _pin_form(viewer, key),
        others=tuple(Choice(viewer.url("map", one.id), one.name) for one in others),
    )


def _area_views(viewer: Viewer, whole: WholeMap) -> tuple[AreaView, ...]:
    places, views = {part.id: part for _, part in all_places(viewer)}, []
    unnamed = dict(places)
    for number, area in enumerate(whole.areas, 1):
        # A place is named on its first area only.
        place = unnamed.pop(area.place or "", None)
        tied = places.get(area.place or "")
        toggle = ("Hide", "hide_area") if area.revealed else ("Reveal", "reveal_area")
        views.append(
            AreaView(
                id=area.id,
                points=" ".join(f"{x:g},{y:g}" for x, y in area.points),
                middle=_percent(middle_of(area.points)),
                key=place.key or place.name[:12] if place else "",
                name=place.heading
                if place
                else f"Area {number}{f', of {tied.name}' if tied else ''}",
                revealed=area.revealed,
                toggle=tap(*toggle, area=area.id),
                place=tied.id if tied else "",
            )
        )
    return tuple(views)


def _pin_view(viewer: Viewer, pin: PinFacts) -> PinView:
    controls = []
    if viewer.referee:
        controls.append(
            tap("Show" if pin.hidden else "Hide", "show_pin", pin=pin.id, hidden=not pin.hidden)
        )
    if viewer.referee or pin.by == viewer.member.id:
        controls.append(tap("Remove", "remove_pin", pin=pin.id))
    by = viewer.state.members[pin.by].name
    return PinView(pin.id, _percent((pin.x, pin.y)), pin.text, by, pin.hidden, tuple(controls))


def _pin_form(viewer: Viewer, key: str) -> Form:
    inputs = (
        Input("text", "Note", required=True),
        *(Input(axis, "", "hidden", "0.5") for axis in "xy"),
    )
    if not viewer.referee:
        pin = primary(tap("Pin it", "add_pin", map=key))
        return Form("Pin a note", inputs, (pin,), hint="The whole table sees it.")
    hidden = primary(tap("Pin it for referees", "add_pin", map=key))
    shown = tap("Pin it for the table", "add_pin", map=key, hidden=False)
    return Form("Pin a note", inputs, (hidden, shown))
