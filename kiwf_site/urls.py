from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from kiwf_site import assets


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("no database\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz),
    path("static/css/all.css", assets.bundle, {"kind": "css"}, name="css"),
    path("static/js/all.js", assets.bundle, {"kind": "js"}, name="js"),
    path("", include("campaigns.live.urls")),
    path("", include("campaigns.api.urls")),
    path("", include("campaigns.play.urls")),
    path("", include("campaigns.accounts.urls")),
    path("", include("campaigns.cards.urls")),
    path("", include("campaigns.portraits.urls")),
    path("", include("campaigns.schedule.urls")),
    path("", include("campaigns.treasure.urls")),
    path("", include("campaigns.library.urls")),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.trackers.urls")),
    path("", include("campaigns.adventures.urls")),
    path("", include("campaigns.archives.urls")),
    path("", include("campaigns.importer.urls")),
    path("", include("campaigns.displays.urls")),
    path("", include("campaigns.discord.urls")),
    path("", include("campaigns.hosting.urls")),
]
