from django.apps import AppConfig


class ImporterConfig(AppConfig):
    name = "campaigns.importer"

    def ready(self) -> None:
        from campaigns.commands import copying, imports
        from campaigns.gate.catalogue import register_commands
        from campaigns.projection.menu import MENU, Menu, MenuEntry
        from campaigns.web.body_limits import BODY_LIMITS, WITH_A_FILE, BodyLimit
        from sheets.imports import limits

        register_commands(copying, imports)
        MENU.register(MenuEntry(Menu.REFEREE, 50, "Import", "import", "Spreadsheets, pasted text"))
        BODY_LIMITS.register(BodyLimit(WITH_A_FILE, f"That {limits.TOO_LARGE}", ("import",)))
