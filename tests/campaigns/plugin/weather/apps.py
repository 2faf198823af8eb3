from django.apps import AppConfig


class WeatherConfig(AppConfig):
    name = "tests.campaigns.plugin.weather"

    def ready(self):
        from campaigns.engine.archive_tables import ARCHIVE_TABLES
        from campaigns.engine.catalogue import register_commands
        from campaigns.engine.registries import LINK_KINDS, SEARCH_SOURCES, LinkKind, SearchSource
        from campaigns.live.menu import MENU, MenuEntry
        from campaigns.live.panels import BANNERS, PAGES
        from tests.campaigns.plugin.weather import archive, commands, models, panels, selectors

        register_commands(commands)
        MENU.register(MenuEntry("Weather", "weather", "What the sky is doing", tab=35))
        PAGES.register(panels.WeatherPage)
        BANNERS.register(panels.sky_banner)
        LINK_KINDS.register(LinkKind("storm", 50, selectors.storm_targets, models.Storm))
        SEARCH_SOURCES.register(SearchSource("storm", "Weather", 60, selectors.searchable_storms))
        ARCHIVE_TABLES.register(archive.STORMS)
