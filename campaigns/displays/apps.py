from django.apps import AppConfig


class DisplaysConfig(AppConfig):
    name = "campaigns.displays"

    def ready(self) -> None:
        from campaigns.displays import panels
        from campaigns.displays.selectors.forecasts import available
        from campaigns.live.menu import MENU, MenuEntry, referees_a_table
        from campaigns.live.panels import PAGES, SECTIONS

        PAGES.register(panels.TvPage)
        SECTIONS.register(panels.TV_LINKS)
        MENU.register(
            MenuEntry("Print", "print", "Sheets and cards"),
            MenuEntry("Odds", "odds", "The chances of any roll"),
            MenuEntry("Luck", "luck", "Whose dice run hot"),
            MenuEntry("Forecast", "forecast", "How deadly a fight is", available),
            MenuEntry("TV", "tv_links", "A screen for the whole room", referees_a_table),
        )
