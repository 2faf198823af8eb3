from django.apps import AppConfig


class TrackersConfig(AppConfig):
    name = "campaigns.trackers"

    def ready(self) -> None:
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.registries import (
            AFTER_UNDO,
            LINK_KINDS,
            SEARCH_SOURCES,
            TIME_PASSED,
            LinkKind,
            SearchSource,
        )
        from campaigns.engine.selectors import inputs
        from campaigns.live.menu import MENU, MenuEntry, referees_a_table
        from campaigns.live.panels import SECTIONS
        from campaigns.trackers import archive, commands, panels
        from campaigns.trackers.commands.passing_time import conditions_over, trackers_due
        from campaigns.trackers.commands.trackers import after_undo
        from campaigns.trackers.models import Tracker
        from campaigns.trackers.selectors import (
            searchable_trackers,
            tracker_controls,
            tracker_preview,
            tracker_targets,
        )

        register_commands(commands)
        TIME_PASSED.register(conditions_over, trackers_due)
        AFTER_UNDO.register(after_undo)
        SECTIONS.register(panels.CALENDAR)
        MENU.register(MenuEntry("Calendar", "calendar", "Months and weekdays", referees_a_table))
        rows = (inputs.rows(Tracker),)
        LINK_KINDS.register(
            LinkKind("tracker", 50, tracker_targets, Tracker, rows, tracker_preview, gives_way=True)
        )
        SEARCH_SOURCES.register(
            SearchSource(
                "tracker", "Trackers", 85, searchable_trackers, panels.READ, tracker_controls
            )
        )
        ARCHIVE_TABLES.register(archive.TRACKERS)
