from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "campaigns.live"

    def ready(self) -> None:
        from campaigns.engine.registries import SEARCH_SOURCES, SearchSource
        from campaigns.live.menu import nav_panel, searchable_pages
        from campaigns.live.panels import HEADER_PANELS, PAGES, DestinationPage, LivePage, StoryPage

        PAGES.register(LivePage, DestinationPage, StoryPage)
        SEARCH_SOURCES.register(SearchSource("screen", "Screens", 95, searchable_pages, ()))
        HEADER_PANELS.register(nav_panel)
