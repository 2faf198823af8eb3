from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "campaigns.live"

    def ready(self) -> None:
        from campaigns.live.menu import nav_panel
        from campaigns.live.panels import HEADER_PANELS, PAGES, LivePage

        PAGES.register(LivePage)
        HEADER_PANELS.register(nav_panel)
