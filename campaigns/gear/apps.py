from django.apps import AppConfig


class GearConfig(AppConfig):
    name = "campaigns.gear"

    def ready(self) -> None:
        from campaigns.engine.catalogue import register_commands
        from campaigns.gear import commands

        register_commands(commands)
