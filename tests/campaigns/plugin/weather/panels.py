from campaigns.live.panels import LivePage, Panel
from tests.campaigns.plugin.weather.selectors import storms


class WeatherPage(LivePage):
    name = "weather"

    def panels(self, viewer):
        yield Panel("weather/sky.html", storms(viewer))


def sky_banner(viewer, page):
    return Panel("weather/sky.html", storms(viewer))
