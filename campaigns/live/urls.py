from django.urls import path

from campaigns.live import destinations, views
from campaigns.live.destination_views import destination_view
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("do", views.do, name="do"),
        path("chances", views.chances, name="chances"),
        path("stream", views.stream, name="stream"),
        path("poll", views.poll, name="poll"),
        path("party", destination_view(destinations.PARTY), name="party"),
        path("settings", destination_view(destinations.SETTINGS), name="settings"),
    )
]
