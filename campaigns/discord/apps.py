from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "campaigns.discord"

    def ready(self) -> None:
        from campaigns import models
        from campaigns.discord.outbox import mirror
        from campaigns.discord.selectors import summary
        from campaigns.engine.archive_tables import NOT_ARCHIVED, NotArchived
        from campaigns.engine.registries import AFTER_ENTRY
        from campaigns.live.destinations import REFEREES_SETTINGS
        from campaigns.live.menu import MENU, MenuEntry, has_table, referees_a_table
        from campaigns.live.panels import SECTIONS, Panel, Section

        AFTER_ENTRY.register(mirror)
        MENU.register(
            MenuEntry("Discord", "discord", "Post the log to a channel", referees_a_table)
        )
        panel = Panel("discord/discord.html", summary)
        SECTIONS.register(
            Section(
                REFEREES_SETTINGS,
                60,
                lambda page: panel,
                "Discord",
                "discord",
                aside=True,
                shown=has_table,
            )
        )
        NOT_ARCHIVED.register(
            NotArchived((models.Webhook, models.Outgoing), "It holds a credential.")
        )
