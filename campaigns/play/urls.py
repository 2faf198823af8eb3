from django.urls import path

from campaigns.play.views import home, log, people, table
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("", home.home, name="home"),
    path("solo", home.solo, name="solo"),
    path("c/<slug:campaign>", table.table, name="table"),
    in_campaign(
        path("resume", table.resume, name="resume"),
        path("characters/new", table.new_character, name="new_character"),
        path("characters/<slug:character>", table.sheet, name="sheet"),
        path("hall", table.hall, name="hall"),
        path("rules", table.rules, name="rules"),
        path("log", log.log, name="log"),
        path("people", people.people, name="people"),
        path("people/<slug:member>/reissue", people.reissue, name="reissue"),
    ),
]
