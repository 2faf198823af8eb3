from django.urls import path

from campaigns.displays import views
from campaigns.live.destination_views import section_view
from campaigns.live.destinations import REFEREES_SETTINGS
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("tv/<slug:campaign>/<slug:key>", views.tv_screen, name="tv"),
    path("tv/<slug:campaign>/<slug:key>/stream", views.tv_stream, name="tv_stream"),
    path("tv/<slug:campaign>/<slug:key>/poll", views.tv_poll, name="tv_poll"),
    path("tv/<slug:campaign>/<slug:key>/picture", views.tv_picture, name="tv_picture"),
    path(
        "tv/<slug:campaign>/<slug:key>/portraits/<slug:character>",
        views.tv_portrait,
        name="tv_portrait",
    ),
    path("tv/<slug:campaign>/<slug:key>/maps/<slug:map_id>", views.tv_map, name="tv_map_picture"),
    path(
        "tv/<slug:campaign>/<slug:key>/shown/<slug:showing>",
        views.tv_shown,
        name="tv_shown_picture",
    ),
    in_campaign(
        path("tv", section_view(REFEREES_SETTINGS, "tv_links"), name="tv_links"),
        path("odds", views.odds_page, name="odds"),
        path("luck", views.luck_page, name="luck"),
        path("forecast", views.forecast_page, name="forecast"),
        path("print", views.print_page, name="print"),
        path("print/cards", views.print_cards, name="print_cards"),
        path("print/blank", views.print_blank, name="print_blank"),
        path("print/characters/<slug:character>", views.print_character, name="print_character"),
    ),
]
