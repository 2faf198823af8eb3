from django.urls import path

from campaigns.live.views import commands, pages
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("do", commands.do, name="do"),
        path("chances", commands.chances, name="chances"),
        path("stream", pages.stream, name="stream"),
    )
]
