from django.urls import path

from campaigns.live.destination_views import section_view
from campaigns.live.destinations import STORY
from campaigns.schedule import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("next-session", section_view(STORY, "next_session"), name="next_session"),
        path("next-session.ics", views.calendar_file, name="calendar_file"),
    )
]
