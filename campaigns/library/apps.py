from django.apps import AppConfig


class LibraryConfig(AppConfig):
    name = "campaigns.library"

    def ready(self) -> None:
        from campaigns import models
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.quota import TEXT_QUOTAS, TextQuota
        from campaigns.engine.registries import AFTER_UNDO, CAMPAIGN_OPENED
        from campaigns.library import archive, commands, panels
        from campaigns.library.commands.designs import undo_field_renames
        from campaigns.library.selectors.shelves import proposals_to_answer
        from campaigns.library.shelves import add_starters
        from campaigns.live.menu import MENU, Menu, MenuEntry, is_homemade
        from campaigns.live.panels import PAGES
        from campaigns.web.request_limits import BODY_LIMITS, WITH_A_FILE, BodyLimit
        from sheets.imports import limits

        register_commands(commands)
        CAMPAIGN_OPENED.register(add_starters)
        AFTER_UNDO.register(undo_field_renames)
        PAGES.register(panels.LibraryPage, panels.ThingPage, panels.OptionsPage)
        PAGES.register(panels.RandomTablesPage, panels.RandomTablePage)
        MENU.register(
            MenuEntry(
                Menu.GAME,
                20,
                "Library",
                "library",
                "What the game is made of",
                shown=lambda viewer: viewer.game.shelves,
                waiting=proposals_to_answer,
            ),
            MenuEntry(Menu.GAME, 30, "Options", "options", "House rules", hidden=is_homemade),
            MenuEntry(Menu.REFEREE, 10, "Game builder", "builder", "Change the rules", is_homemade),
            MenuEntry(Menu.REFEREE, 20, "Random tables", "random_tables", "Names, rumours, finds"),
        )
        ARCHIVE_TABLES.register(archive.LIBRARY)
        TEXT_QUOTAS.register(TextQuota("library and tables", models.Shelved, ("data",)))
        editors = ("new_random_table", "edit_random_table", "preview_random_table")
        BODY_LIMITS.register(BodyLimit(WITH_A_FILE, f"That {limits.TOO_LARGE}", editors))
