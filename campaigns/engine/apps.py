from django.apps import AppConfig
from django.db.backends.signals import connection_created


class EngineConfig(AppConfig):
    name = "campaigns.engine"

    def ready(self) -> None:
        from campaigns.engine import undo
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.db.moments import watch_queries

        register_commands(undo)
        connection_created.connect(watch_queries)
