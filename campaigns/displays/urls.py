from django.urls import path

from campaigns.displays.views import charts, printouts, tv
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("tv/<slug:campaign>/<slug:key>", tv.screen, name="tv"),
    path("tv/<slug:campaign>/<slug:key>/stream", tv.stream, name="tv_stream"),
    path("tv/<slug:campaign>/<slug:key>/picture", tv.picture, name="tv_picture"),
    in_campaign(
        path("tv", tv.links, name="tv_links"),
        path("odds", charts.odds, name="odds"),
        path("luck", charts.luck_page, name="luck"),
        path("forecast", charts.forecast, name="forecast"),
        path("print", printouts.choose, name="print"),
        path("print/cards", printouts.cards, name="print_cards"),
        path("print/blank", printouts.blank, name="print_blank"),
        path("print/characters/<slug:character>", printouts.character, name="print_character"),
    ),
]
