from django.urls import path

from campaigns.live import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("do", views.do, name="do"),
        path("chances", views.chances, name="chances"),
        path("stream", views.stream, name="stream"),
    )
]
