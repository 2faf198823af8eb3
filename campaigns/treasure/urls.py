from django.urls import path

from campaigns.live.destination_views import section_view
from campaigns.live.destinations import TREASURE
from campaigns.treasure import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("treasure", section_view(TREASURE, "treasure"), name="treasure"),
        path("shop", views.shop_page, name="shop"),
        path("treasure/ledger", views.ledger_page, name="gold_ledger"),
        path("treasure/holders", views.holders_page, name="holders"),
    )
]
