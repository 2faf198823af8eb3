from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "campaigns.accounts"

    def ready(self) -> None:
        from django.contrib.sessions.models import Session

        from campaigns import models
        from campaigns.accounts import commands
        from campaigns.engine.archive_tables import NOT_ARCHIVED, NotArchived
        from campaigns.engine.catalogue import register_commands

        register_commands(commands)

        NOT_ARCHIVED.register(
            NotArchived((models.Account, models.Attempt, Session), "It belongs to the server."),
            NotArchived((models.SeatRequest, models.Handover), "It names this server's accounts."),
            NotArchived((models.Token, models.OneTimeLink), "It is a credential."),
        )
