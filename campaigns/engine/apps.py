from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "campaigns.engine"

    def ready(self) -> None:
        from campaigns.engine import undo
        from campaigns.engine.catalogue import register_commands

        register_commands(undo)
