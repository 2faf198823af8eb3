from django.apps import AppConfig


class ScheduleConfig(AppConfig):
    name = "campaigns.schedule"

    def ready(self) -> None:
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.engine.catalogue import register_commands
        from campaigns.live.menu import MENU, MenuEntry, has_table
        from campaigns.live.panels import SECTIONS
        from campaigns.schedule import archive, commands, panels

        register_commands(commands)
        SECTIONS.register(panels.NEXT_SESSION)
        MENU.register(MenuEntry("Next session", "next_session", "Its date and calendar", has_table))
        ARCHIVE_TABLES.register(archive.DATES, archive.ANSWERS)
