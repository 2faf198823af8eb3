from campaigns.accounts.access import campaign_view
from campaigns.live.views.pages import render_page
from tests.campaigns.plugin.weather.panels import WeatherPage


@campaign_view("GET")
def weather(request, viewer):
    return render_page(request, viewer, "weather/page.html", page=WeatherPage())
