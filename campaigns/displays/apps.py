from django.apps import AppConfig


class DisplaysConfig(AppConfig):
    name = "campaigns.displays"

    def ready(self) -> None:
        from campaigns.displays import panels
        from campaigns.displays.selectors.forecasts import available
        from campaigns.live.menu import MENU, Menu, MenuEntry, has_table
        from campaigns.live.panels import PAGES

        PAGES.register(panels.TvPage, panels.TvLinksPage)
        MENU.register(
            MenuEntry(Menu.TABLE, 50, "Print", "print", "Sheets and cards"),
            MenuEntry(Menu.GAME, 40, "Odds", "odds", "The chances of any roll"),
            MenuEntry(Menu.GAME, 50, "Luck", "luck", "Whose dice run hot"),
            MenuEntry(Menu.REFEREE, 30, "Forecast", "forecast", "How deadly a fight is", available),
            MenuEntry(Menu.REFEREE, 40, "TV", "tv_links", "The table, without secrets", has_table),
        )
