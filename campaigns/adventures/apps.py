from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "campaigns.adventures"

    def ready(self) -> None:
        from campaigns.adventures import archive, commands, panels
        from campaigns.adventures.commands.maps import after_undo
        from campaigns.adventures.document.links import links_of
        from campaigns.adventures.document.outline import TOO_LONG
        from campaigns.adventures.maps import tiles
        from campaigns.adventures.models import Adventure, Bookmark, Place
        from campaigns.adventures.selectors import search
        from campaigns.adventures.selectors.tables import written_tables
        from campaigns.engine.archive_tables import ARCHIVE_TABLES, NOT_ARCHIVED, NotArchived
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.quota import TEXT_QUOTAS, TextQuota
        from campaigns.engine.registries import (
            AFTER_UNDO,
            LINK_KINDS,
            SEARCH_SOURCES,
            LinkKind,
            SearchSource,
        )
        from campaigns.engine.selectors import inputs
        from campaigns.journal.hooks import LINKING_TEXTS, LinkingText
        from campaigns.library.hooks import TABLE_SOURCES, TableSource
        from campaigns.live.menu import MENU, MenuEntry, referees_a_table
        from campaigns.live.panels import BANNERS, PAGES, SECTIONS
        from campaigns.web.request_limits import BODY_LIMITS, MEGABYTE, WITH_A_FILE, BodyLimit
        from sheets import pictures

        register_commands(commands)
        AFTER_UNDO.register(after_undo)
        PAGES.register(panels.AdventuresPage, panels.AdventurePage, panels.MapPage)
        BANNERS.register(panels.showing_banner)
        SECTIONS.register(panels.SHOWN)
        MENU.register(
            MenuEntry("Adventures", "adventures", "With their maps", referees_a_table, tab=5),
            MenuEntry("Write an adventure", "new_adventure", "On one page", referees_a_table),
            MenuEntry("Add a map", "new_map", "From a picture", referees_a_table),
        )
        written = (inputs.rows(Adventure),)
        LINK_KINDS.register(
            LinkKind(
                "place",
                60,
                search.place_targets,
                Place,
                written,
                search.place_preview,
                gives_way=True,
            )
        )
        LINKING_TEXTS.register(LinkingText(Adventure, "adventure", links_of))
        TABLE_SOURCES.register(TableSource(written_tables, Adventure))
        SEARCH_SOURCES.register(
            SearchSource(
                "adventure",
                "Adventures",
                15,
                search.searchable_parts,
                written,
                search.part_controls,
            ),
            SearchSource("map", "Maps", 45, search.searchable_maps, (panels.MAPS,)),
        )
        ARCHIVE_TABLES.register(*archive.TABLES)
        NOT_ARCHIVED.register(NotArchived((Bookmark,), "It is one person's own."))
        TEXT_QUOTAS.register(TextQuota("adventures", Adventure, ("text",)))
        BODY_LIMITS.register(
            BodyLimit(WITH_A_FILE, TOO_LONG, ("new_adventure", "edit_adventure")),
            BodyLimit(WITH_A_FILE, pictures.TOO_LARGE, ("add_picture",)),
            BodyLimit(tiles.MAX_BYTES + MEGABYTE, tiles.TOO_LARGE, ("new_map",)),
        )
