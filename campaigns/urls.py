from django.urls import URLPattern, URLResolver, include, path

from campaigns.accounts import arriving, signing_in
from campaigns.pages import home, live_page, seat, table, tapping

in_a_campaign: list[URLPattern | URLResolver] = [
    path("resume", table.resume, name="resume"),
    path("seat", seat.seat, name="seat"),
    path("do", tapping.do, name="do"),
    path("chances", tapping.chances, name="chances"),
    path("stream", live_page.stream, name="stream"),
    path("characters/new", table.new_character, name="new_character"),
    path("characters/<slug:character>", table.sheet, name="sheet"),
    path("hall", table.hall, name="hall"),
    path("cards", table.cards, name="cards"),
    path("people", table.people, name="people"),
    path("people/<slug:member>/reissue", table.reissue, name="reissue"),
    path("rules", table.rules, name="rules"),
    path("", include("campaigns.library.urls")),
    path("", include("campaigns.charts.urls")),
    path("", include("campaigns.discord.urls")),
    path("", include("campaigns.imports.urls")),
    path("", include("campaigns.random_tables.urls")),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.search.urls")),
    path("", include("campaigns.record.urls")),
    path("", include("campaigns.builder.urls")),
    path("", include("campaigns.cards.urls")),
    path("", include("campaigns.treasure.urls")),
    path("", include("campaigns.printing.urls")),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("solo", home.solo, name="solo"),
    path("sign-up", signing_in.sign_up, name="sign_up"),
    path("sign-in", signing_in.sign_in, name="sign_in"),
    path("sign-out", signing_in.sign_out, name="sign_out"),
    path("account", signing_in.account_page, name="account"),
    path("account/device", signing_in.device_link, name="device_link"),
    path("", include("campaigns.api.urls")),
    path("", include("campaigns.keeping.urls")),
    path("", include("campaigns.tv.urls")),
    path("join/<str:invite>", arriving.join, name="join"),
    path("enter/<str:token>", arriving.enter, name="enter"),
    path("c/<slug:campaign>", table.table, name="table"),
    path("c/<slug:campaign>/", include(in_a_campaign)),
]
