from django.urls import path

from campaigns.treasure import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("treasure", views.treasure_page, name="treasure"),
        path("treasure/ledger", views.ledger_page, name="gold_ledger"),
        path("treasure/holders", views.holders_page, name="holders"),
    )
]
