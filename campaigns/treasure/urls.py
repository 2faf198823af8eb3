from django.urls import path

from campaigns.treasure import pages

urlpatterns = [
    path("treasure", pages.treasure_page, name="treasure"),
    path("treasure/ledger", pages.ledger_page, name="gold_ledger"),
    path("treasure/holders", pages.holders_page, name="holders"),
]
