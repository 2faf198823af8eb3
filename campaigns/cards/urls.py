from django.urls import path

from campaigns.cards.views import editor, pages
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("cards", pages.deck_page, name="cards"),
        path("cards/new", editor.editor, name="new_card"),
        path("cards/find", pages.find, name="find_cards"),
        path("cards/starter", pages.starter, name="starter_cards"),
        path("cards/<slug:card>", pages.card_page, name="card"),
        path("cards/<slug:card>/edit", editor.editor, name="edit_card"),
        path("cards/<slug:card>/picture", pages.picture, name="card_picture"),
    )
]
