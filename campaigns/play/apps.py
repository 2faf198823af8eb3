from functools import partial

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "campaigns.play"

    def ready(self) -> None:
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.registries import LINK_KINDS, SEARCH_SOURCES, LinkKind, SearchSource
        from campaigns.engine.selectors import inputs
        from campaigns.live.menu import MENU, Menu, MenuEntry, has_table, referees_a_table
        from campaigns.live.panels import HEADER_PANELS, PAGES
        from campaigns.play import commands, panels
        from campaigns.play.selectors.search import character_targets, searchable_characters
        from sheets.models import Character, Goal

        register_commands(commands)
        PAGES.register(panels.TablePage, panels.SheetPage, panels.LogPage, panels.PeoplePage)
        HEADER_PANELS.register(panels.dice_panel, panels.seat_requests_panel)
        people = partial(MenuEntry, Menu.TABLE, 30, "People", "people")
        MENU.register(
            MenuEntry(Menu.BAR, 10, "Table", "table", shown=has_table),
            MenuEntry(Menu.BAR, 20, "Log", "log"),
            MenuEntry(Menu.WIDE_BAR, 30, "People", "people", shown=has_table),
            people("Invite and seats", shown=referees_a_table),
            people("Who plays whom", shown=lambda viewer: not viewer.referee),
            MenuEntry(
                Menu.TABLE, 40, "New character", "new_character", "Roll or type one in", has_table
            ),
            MenuEntry(Menu.STORY, 40, "The hall", "hall", "The dead and retired", has_table),
            MenuEntry(Menu.GAME, 10, "Rules", "rules", "How to play"),
        )
        LINK_KINDS.register(LinkKind("character", 20, character_targets, Character, ()))
        sheets = (inputs.game_state, inputs.rows(Character, Goal))
        SEARCH_SOURCES.register(
            SearchSource("character", "Characters", 50, searchable_characters, sheets)
        )
