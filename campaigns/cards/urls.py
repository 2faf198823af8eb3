from django.urls import path

from campaigns.cards import pages
from campaigns.cards.editor import editor

urlpatterns = [
    path("cards/new", editor, name="new_card"),
    path("cards/find", pages.find, name="find_cards"),
    path("cards/starter", pages.starter, name="starter_cards"),
    path("cards/<slug:card>", pages.card_page, name="card"),
    path("cards/<slug:card>/edit", editor, name="edit_card"),
    path("cards/<slug:card>/picture", pages.picture, name="card_picture"),
]
