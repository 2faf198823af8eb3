from django.urls import path

from campaigns.adventures.views import adventures, maps
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("adventures", adventures.adventures, name="adventures"),
        path("adventures/new", adventures.editor, name="new_adventure"),
        path("adventures/preview", adventures.preview, name="preview_adventure"),
        path("adventures/check", adventures.check, name="check"),
        path("adventures/pictures", adventures.add_picture, name="add_picture"),
        path("adventures/pictures/<slug:picture>", adventures.picture, name="picture"),
        path("adventures/<slug:adventure>", adventures.read_adventure, name="adventure"),
        path("adventures/<slug:adventure>/edit", adventures.editor, name="edit_adventure"),
        path(
            "adventures/<slug:adventure>/print", adventures.print_adventure, name="print_adventure"
        ),
        path("adventures/<slug:adventure>/export", adventures.export, name="export_adventure"),
        path("maps/new", maps.new_map, name="new_map"),
        path("maps/<slug:map_id>", maps.map_page, name="map"),
        path("maps/<slug:map_id>/picture", maps.picture, name="map_picture"),
        path("shown", adventures.shown, name="shown"),
        path("shown/<slug:showing>/picture", adventures.shown_picture, name="shown_picture"),
    )
]
