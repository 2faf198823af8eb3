from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "campaigns.live"

    def ready(self) -> None:
        from campaigns.live.panels import HEADER_PANELS, PAGES, LivePage, nav_panel

        PAGES.register(LivePage)
        HEADER_PANELS.register(nav_panel)
