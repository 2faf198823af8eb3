from django.urls import path

from campaigns.search import pages

urlpatterns = [
    path("search", pages.results, name="search"),
    path("search/entries/<slug:entry>", pages.entry, name="found_entry"),
]
