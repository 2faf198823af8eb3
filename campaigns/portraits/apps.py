from django.apps import AppConfig


class PortraitsConfig(AppConfig):
    name = "campaigns.portraits"

    def ready(self) -> None:
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.engine.catalogue import register_commands
        from campaigns.portraits import archive, commands
        from campaigns.web.request_limits import BODY_LIMITS, WITH_A_FILE, BodyLimit
        from sheets import pictures

        register_commands(commands)
        ARCHIVE_TABLES.register(archive.PORTRAITS)
        BODY_LIMITS.register(BodyLimit(WITH_A_FILE, pictures.TOO_LARGE, ("portrait",)))
