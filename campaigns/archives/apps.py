from django.apps import AppConfig


class ArchivesConfig(AppConfig):
    name = "campaigns.archives"

    def ready(self) -> None:
        from campaigns.archives import commands
        from campaigns.archives.backups.backup_folder import backup_report_for
        from campaigns.archives.validation import MAX_ARCHIVE_BYTES
        from campaigns.engine.catalogue import register_commands
        from campaigns.live.menu import MENU, Menu, MenuEntry
        from campaigns.play.notices import HOME_NOTICES
        from campaigns.web.request_limits import BODY_LIMITS, MEGABYTE, BodyLimit

        register_commands(commands)
        MENU.register(
            MenuEntry(Menu.STORY, 50, "Export and restore", "keeping", "Copies, deleted things")
        )
        HOME_NOTICES.register(backup_report_for)
        too_large = f"An archive can be at most {MAX_ARCHIVE_BYTES // MEGABYTE:,} MB."
        routes = ("import_archive", "api:import_archive")
        BODY_LIMITS.register(BodyLimit(MAX_ARCHIVE_BYTES + MEGABYTE, too_large, routes))
