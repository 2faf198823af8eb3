from django.urls import path

from campaigns.record import pages

urlpatterns = [
    path("log", pages.log, name="log"),
    path("sessions/<slug:number>", pages.session, name="session"),
    path("timeline", pages.timeline_page, name="timeline"),
]
