from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "campaigns.cards"

    def ready(self) -> None:
        from campaigns.cards import archive, commands, panels
        from campaigns.cards.commands.transfer import stop_showing_departed_cards
        from campaigns.cards.selectors.search import (
            card_controls,
            card_preview,
            card_targets,
            searchable_cards,
        )
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.quota import TEXT_QUOTAS, TextQuota
        from campaigns.engine.registries import (
            BEFORE_ENTRY,
            LINK_KINDS,
            SEARCH_SOURCES,
            LinkKind,
            SearchSource,
        )
        from campaigns.engine.selectors import inputs
        from campaigns.live.menu import MENU, MenuEntry, is_referee
        from campaigns.live.panels import PAGES, SECTIONS
        from campaigns.web.request_limits import BODY_LIMITS, WITH_A_FILE, BodyLimit
        from sheets import pictures
        from sheets.models import Card

        register_commands(commands)
        BEFORE_ENTRY.register(stop_showing_departed_cards)
        PAGES.register(panels.DeckPage, panels.CardPage, panels.StarterPackPage)
        SECTIONS.register(panels.KNOWN_CARDS)
        MENU.register(
            MenuEntry(
                "Cards", "cards", "The deck of items, rituals and handouts", is_referee, tab=10
            ),
            MenuEntry("Write a card", "new_card", "An item, a ritual or a handout", is_referee),
            MenuEntry("Starter cards", "starter_cards", "Ready items and rituals", is_referee),
        )
        LINK_KINDS.register(LinkKind("card", 30, card_targets, Card, (inputs.cards,), card_preview))
        SEARCH_SOURCES.register(
            SearchSource("card", "Cards", 40, searchable_cards, (inputs.cards,), card_controls)
        )
        ARCHIVE_TABLES.register(archive.PICTURES, archive.CARDS)
        TEXT_QUOTAS.register(TextQuota("cards", Card, ("text", "secret", "design"), within="deck"))
        BODY_LIMITS.register(BodyLimit(WITH_A_FILE, pictures.TOO_LARGE, ("card_picture",)))
