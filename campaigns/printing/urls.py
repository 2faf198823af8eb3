from django.urls import path

from campaigns.printing import pages

urlpatterns = [
    path("print", pages.choose, name="print"),
    path("print/cards", pages.cards, name="print_cards"),
    path("print/blank", pages.blank, name="print_blank"),
    path("print/characters/<slug:character>", pages.character, name="print_character"),
]
