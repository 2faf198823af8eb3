from django.urls import path

from campaigns.cards import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("cards", views.deck_page, name="cards"),
        path("cards/new", views.editor, name="new_card"),
        path("cards/find", views.deck_page, name="find_cards"),
        path("cards/starter", views.starter_pack_page, name="starter_cards"),
        path("cards/<slug:card>", views.card_page, name="card"),
        path("cards/<slug:card>/edit", views.editor, name="edit_card"),
        path("cards/<slug:card>/picture", views.picture, name="card_picture"),
    )
]
