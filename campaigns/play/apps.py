from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "campaigns.play"

    def ready(self) -> None:
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.registries import LINK_KINDS, SEARCH_SOURCES, LinkKind, SearchSource
        from campaigns.engine.selectors import inputs
        from campaigns.live.menu import MENU, MenuEntry, has_table
        from campaigns.live.panels import HEADER_PANELS, PAGES, SECTIONS
        from campaigns.play import commands, panels
        from campaigns.play.selectors import search
        from sheets.models import Character, Goal

        register_commands(commands)
        PAGES.register(panels.TablePage, panels.SheetPage, panels.PlayerPage, panels.LogPage)
        SECTIONS.register(*panels.SECTIONS)
        HEADER_PANELS.register(panels.dice_panel, panels.seat_requests_panel)
        MENU.register(
            MenuEntry("The whole log", "log", "By session, character or kind"),
            MenuEntry("Players", "people", "Who plays whom, and the invite", has_table),
            MenuEntry("New character", "new_character", "Roll or type one in", has_table),
            MenuEntry("Rules", "rules", "How to play"),
        )
        LINK_KINDS.register(LinkKind("character", 20, search.character_targets, Character, ()))
        sheets = (inputs.game_state, inputs.rows(Character, Goal))
        scene = (inputs.scene, inputs.sessions)
        SEARCH_SOURCES.register(
            SearchSource("character", "Characters", 50, search.searchable_characters, sheets),
            SearchSource("term", "Terms", 59, search.searchable_terms, (), whole=True),
            SearchSource("rule", "Rules", 60, search.searchable_rules, (), whole=True),
            SearchSource(
                "command",
                "Commands",
                90,
                search.searchable_commands,
                scene,
                search.command_controls,
            ),
        )
