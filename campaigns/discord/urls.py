from django.urls import path

from campaigns.discord import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("discord", views.discord, name="discord"),
        path("discord/state", views.status, name="discord_state"),
    )
]
