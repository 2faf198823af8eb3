from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "campaigns.journal"

    def ready(self) -> None:
        from campaigns import models
        from campaigns.cards.hooks import CARD_SECTIONS
        from campaigns.engine.archive_tables import ARCHIVE_TABLES, NOT_ARCHIVED, NotArchived
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.quota import TEXT_QUOTAS, TextQuota
        from campaigns.engine.registries import (
            AFTER_ENTRY,
            AFTER_UNDO,
            LINK_KINDS,
            SEARCH_SOURCES,
            LinkKind,
            SearchSource,
        )
        from campaigns.engine.selectors import inputs
        from campaigns.journal import archive, commands, panels
        from campaigns.journal.commands.links import bind_after_rename
        from campaigns.journal.commands.versions import after_undo
        from campaigns.journal.selectors.backlinks import card_mentions
        from campaigns.journal.selectors.link_targets import TEXTS
        from campaigns.journal.selectors.pages import note_targets, page_targets
        from campaigns.journal.selectors.pins import search_controls
        from campaigns.journal.selectors.previews import page_preview
        from campaigns.journal.selectors.search import searchable_pages, searchable_recaps
        from campaigns.live.menu import MENU, MenuEntry, has_table
        from campaigns.live.panels import PAGES, SECTIONS
        from campaigns.web.request_limits import BODY_LIMITS, WITH_A_FILE, BodyLimit
        from sheets import pictures

        register_commands(commands)
        AFTER_ENTRY.register(bind_after_rename)
        AFTER_UNDO.register(after_undo)
        PAGES.register(panels.ContentsPage, panels.ReadingPage, panels.SessionPage)
        CARD_SECTIONS.register(card_mentions)
        SECTIONS.register(*panels.SECTIONS)
        MENU.register(
            MenuEntry("Journal", "journal", "People met, places, quests and private notes"),
            MenuEntry("Timeline", "timeline", "The story by date", has_table),
        )
        pages, notes = (inputs.rows(models.Page),), (inputs.rows(models.PrivateNote),)
        LINK_KINDS.register(
            LinkKind("page", 10, page_targets, models.Page, pages, page_preview),
            LinkKind("note", 90, note_targets, None, notes, page_preview),
        )
        SEARCH_SOURCES.register(
            SearchSource("page", "Journal", 10, searchable_pages, TEXTS, search_controls),
            SearchSource("recap", "Recaps", 20, searchable_recaps, TEXTS),
        )
        ARCHIVE_TABLES.register(
            archive.PAGES, archive.PAGE_VERSIONS, archive.PAGE_PICTURES, archive.QUEST_GOALS
        )
        NOT_ARCHIVED.register(
            NotArchived((models.PrivateNote, models.PrivateNoteVersion), "It is one person's own.")
        )
        TEXT_QUOTAS.register(TextQuota("journal", models.Page, ("text", "secret")))
        uploads = ("add_page_picture", "page_portrait")
        BODY_LIMITS.register(BodyLimit(WITH_A_FILE, pictures.TOO_LARGE, uploads))
