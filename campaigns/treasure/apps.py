from django.apps import AppConfig


class TreasureConfig(AppConfig):
    name = "campaigns.treasure"

    def ready(self) -> None:
        from campaigns.cards.hooks import GIVE_TAPS, RESERVATIONS, Reservation
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.state import TABLE_MODIFIERS
        from campaigns.gear.hooks import GEAR_TAPS
        from campaigns.live.menu import MENU, MenuEntry, has_table, referees_a_table
        from campaigns.live.panels import BANNERS, PAGES, SECTIONS
        from campaigns.treasure import archive, commands, panels
        from campaigns.treasure.commands.shop import remove_from_wares
        from campaigns.treasure.selectors.controls import disposal_taps
        from campaigns.treasure.selectors.encumbrance import apply_encumbrance
        from campaigns.treasure.selectors.gear import gear_taps
        from campaigns.treasure.settings import set_aside_ids

        register_commands(commands)
        TABLE_MODIFIERS.register(apply_encumbrance)
        RESERVATIONS.register(Reservation("In the closed shop", set_aside_ids, remove_from_wares))
        GIVE_TAPS.register(disposal_taps)
        GEAR_TAPS.register(gear_taps)
        PAGES.register(panels.ShopPage, panels.GoldLedgerPage, panels.HoldersPage)
        BANNERS.register(panels.loot_banner)
        SECTIONS.register(*panels.SECTIONS)
        MENU.register(
            MenuEntry("Shop", "shop", "Wares and prices", referees_a_table, tab=40),
            MenuEntry("Treasure", "treasure", "The loot pile and the party stash", has_table),
            MenuEntry("Gold ledger", "gold_ledger", "Every coin found and spent", has_table),
            MenuEntry("Who held what", "holders", "Where each card has been", has_table),
        )
        ARCHIVE_TABLES.register(archive.DECK)
