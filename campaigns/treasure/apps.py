from django.apps import AppConfig


class TreasureConfig(AppConfig):
    name = "campaigns.treasure"

    def ready(self) -> None:
        from campaigns.cards.hooks import GIVE_TAPS, RESERVATIONS, Reservation
        from campaigns.commands import encumbrance, gold, loot, outfits, shop
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.gate.catalogue import register_commands
        from campaigns.live.panels import BANNERS, PAGES
        from campaigns.projection.card_disposal import taps_for
        from campaigns.projection.menu import MENU, Menu, MenuEntry, has_table
        from campaigns.state import TABLE_MODIFIERS
        from campaigns.treasure import archive, panels
        from campaigns.treasure.loads import slow_the_laden
        from campaigns.treasure.shops import set_aside_ids, unlist

        register_commands(encumbrance, gold, loot, outfits, shop)
        TABLE_MODIFIERS.register(slow_the_laden)
        RESERVATIONS.register(Reservation("In the closed shop", set_aside_ids, release=unlist))
        GIVE_TAPS.register(taps_for)
        PAGES.register(panels.TreasurePage, panels.GoldLedgerPage, panels.HoldersPage)
        BANNERS.register(panels.loot_banner)
        MENU.register(
            MenuEntry(Menu.WIDE_BAR, 10, "Treasure", "treasure", shown=has_table),
            MenuEntry(Menu.TABLE, 20, "Treasure", "treasure", "Loot, stash and shop", has_table),
        )
        ARCHIVE_TABLES.register(archive.DECK)
