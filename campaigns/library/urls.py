from django.urls import path

from campaigns.library import pages
from campaigns.library.editor import editor
from campaigns.library.options_page import options

urlpatterns = [
    path("options", options, name="options"),
    path("library", pages.shelves, name="library"),
    path("library/<slug:shelf>", pages.shelves, name="shelf"),
    path("library/<slug:shelf>/new", editor, name="new_thing"),
    path("library/<slug:shelf>/<slug:key>", pages.thing, name="thing"),
    path("library/<slug:shelf>/<slug:key>/edit", editor, name="edit_thing"),
]
