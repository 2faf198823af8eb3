from django.urls import path

from campaigns.random_tables import pages

urlpatterns = [
    path("tables", pages.tables, name="random_tables"),
    path("tables/new", pages.editor, name="new_random_table"),
    path("tables/preview", pages.preview, name="preview_random_table"),
    path("tables/<slug:table>", pages.table, name="random_table"),
    path("tables/<slug:table>/edit", pages.editor, name="edit_random_table"),
]
