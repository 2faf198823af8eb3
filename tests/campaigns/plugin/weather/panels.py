from campaigns.engine.selectors import inputs
from campaigns.live.panels import LivePage, Panel
from tests.campaigns.plugin.weather.models import Storm
from tests.campaigns.plugin.weather.selectors import storms

SKY = Panel("weather/sky.html", storms, inputs=(inputs.rows(Storm),), audience="role")


class WeatherPage(LivePage):
    name = "weather"

    def panels(self, viewer):
        yield SKY


def sky_banner(viewer, page):
    return SKY
