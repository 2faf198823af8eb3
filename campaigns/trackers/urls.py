from django.urls import path

from campaigns.live.destination_views import section_view
from campaigns.live.destinations import REFEREES_SETTINGS
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(path("calendar", section_view(REFEREES_SETTINGS, "calendar"), name="calendar"))
]
