from django.urls import path

from campaigns.discord import page

urlpatterns = [
    path("discord", page.discord, name="discord"),
    path("discord/state", page.state, name="discord_state"),
]
