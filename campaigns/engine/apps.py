from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "campaigns.engine"

    def ready(self) -> None:
        from campaigns.commands import undo
        from campaigns.gate.catalogue import register_commands

        register_commands(undo)
