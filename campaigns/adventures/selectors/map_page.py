"""A map's own page, where a referee draws its areas."""

from dataclasses import dataclass, replace

from campaigns.adventures.selectors.adventures import all_adventures
from campaigns.adventures.selectors.maps import MapView, map_view, whole_map
from campaigns.engine.viewer import Viewer
from rules.controls import Control, Form, Input, primary, tap
from rules.inputs import one_of


@dataclass(frozen=True)
class MapPageView:
    map: MapView
    # The rest is a referee's. A script fills in the points, or the area, that these two act on.
    add_area: Form | None = None
    change_area: Form | None = None
    is_known: bool = True
    controls: tuple[Control, ...] = ()


def map_page(viewer: Viewer, key: str) -> MapPageView:
    view = map_view(viewer, key)
    if not viewer.referee:
        return MapPageView(view)
    whole, adventures = whole_map(viewer, key), all_adventures(viewer)
    own = adventures.get(whole.row.adventure_id or "")
    places = [(place.id, place.heading) for place in own.places] if own else []
    tied = {area.place for area in whole.areas}
    untied = next((place for place, _ in places if place not in tied), "")
    place = one_of("place", "Its place", [("", "None"), *places], untied)
    hint = "" if own else "To tie areas to places, give the map an adventure under Rename."
    add = primary(tap("Add the area", "add_area", map=key))
    changes = (primary(tap("Save", "tie_area")), tap("Remove the area", "remove_area"))
    return MapPageView(
        view,
        Form("New area", (Input("points", "", "hidden"), place), (add,), hint=hint),
        Form(
            "This area", (Input("area", "", "hidden"), replace(place, value="")), changes, hint=hint
        ),
        bool(whole.mask.revealed),
        _controls(viewer, view, own.id if own else ""),
    )


def _controls(viewer: Viewer, view: MapView, adventure: str) -> tuple[Control, ...]:
    choices = [("", "None"), *((key, one.name) for key, one in all_adventures(viewer).items())]
    fields = (
        Input("name", "Name", value=view.name, hint="Players read it.", required=True),
        one_of("adventure", "Adventure", choices, adventure),
    )
    everything = tap("Reveal it", "reveal_map", map=view.id)
    hint = "The table will see all of it, secret rooms and doors too. Your pins stay hidden."
    remove = tap(f"Remove {view.name}", "remove_map", map=view.id)
    return (
        Form("Rename", fields, (primary(tap("Save", "edit_map", map=view.id)),)),
        Form("Reveal the whole map", (), (primary(everything),), hint=hint),
        Form("Remove", (), (remove,), hint="It can be brought back for 30 days."),
    )
