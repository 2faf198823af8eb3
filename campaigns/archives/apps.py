from django.apps import AppConfig


class ArchivesConfig(AppConfig):
    name = "campaigns.archives"

    def ready(self) -> None:
        from campaigns.archives import commands, panels
        from campaigns.archives.backups.backup_folder import backup_report_for
        from campaigns.archives.validation import MAX_ARCHIVE_BYTES
        from campaigns.engine.catalogue import register_commands
        from campaigns.live.menu import MENU, MenuEntry
        from campaigns.live.panels import PAGES, SECTIONS
        from campaigns.play.notices import HOME_NOTICES
        from campaigns.web.request_limits import BODY_LIMITS, MEGABYTE, BodyLimit

        register_commands(commands)
        SECTIONS.register(*panels.SECTIONS)
        PAGES.register(panels.ExportPage)
        MENU.register(MenuEntry("Export", "keeping", "Take a copy, or restore what was deleted"))
        HOME_NOTICES.register(backup_report_for)
        too_large = f"An archive can be at most {MAX_ARCHIVE_BYTES // MEGABYTE:,} MB."
        routes = ("import_archive", "api:import_archive")
        BODY_LIMITS.register(BodyLimit(MAX_ARCHIVE_BYTES + MEGABYTE, too_large, routes))
