from django.urls import path

from campaigns.live.destination_views import section_view
from campaigns.live.destinations import PARTY
from campaigns.play import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("", views.home, name="home"),
    path("solo", views.solo, name="solo"),
    path("c/<slug:campaign>", views.table, name="table"),
    in_campaign(
        path("resume", views.resume, name="resume"),
        path("characters/new", views.new_character, name="new_character"),
        path("characters/<slug:character>", views.sheet, name="sheet"),
        path("pack", views.pack, name="pack"),
        path("story", views.story, name="story"),
        path("hall", section_view(PARTY, "fallen"), name="hall"),
        path("rules", views.rules, name="rules"),
        path("log", views.log, name="log"),
        path("people", section_view(PARTY, "players"), name="people"),
        path("people/<slug:member>/reissue", views.reissue, name="reissue"),
    ),
]
