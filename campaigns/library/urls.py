from django.urls import path

from campaigns.library.views import builder, options, random_tables, shelves
from campaigns.live.destination_views import section_view
from campaigns.live.destinations import SETTINGS
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("options", options.options, name="options"),
        path("monsters", shelves.monsters, name="monsters"),
        path("library", section_view(SETTINGS, "open_shelves"), name="library"),
        path("library/<slug:shelf>", shelves.open_shelf, name="shelf"),
        path("library/<slug:shelf>/new", shelves.editor, name="new_thing"),
        path("library/<slug:shelf>/<slug:key>", shelves.thing, name="thing"),
        path("library/<slug:shelf>/<slug:key>/edit", shelves.editor, name="edit_thing"),
        path("builder", builder.builder, name="builder"),
        path("builder/export", builder.export, name="export_design"),
        path("tables", random_tables.tables, name="random_tables"),
        path("tables/new", random_tables.editor, name="new_random_table"),
        path("tables/preview", random_tables.preview, name="preview_random_table"),
        path("tables/<slug:table>", random_tables.table, name="random_table"),
        path("tables/<slug:table>/edit", random_tables.editor, name="edit_random_table"),
    )
]
