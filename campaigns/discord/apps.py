from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "campaigns.discord"

    def ready(self) -> None:
        from campaigns import models
        from campaigns.discord.outbox import mirror
        from campaigns.engine.archive_tables import NOT_ARCHIVED, NotArchived
        from campaigns.engine.registries import AFTER_ENTRY
        from campaigns.live.menu import MENU, Menu, MenuEntry, has_table

        AFTER_ENTRY.register(mirror)
        about = "Post the log to a channel"
        MENU.register(MenuEntry(Menu.REFEREE, 60, "Discord", "discord", about, has_table))
        NOT_ARCHIVED.register(
            NotArchived((models.Webhook, models.Outgoing), "It holds a credential.")
        )
