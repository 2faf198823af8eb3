from django.urls import path

from campaigns.web.routing import in_campaign
from tests.campaigns.plugin.weather import views

urlpatterns = [in_campaign(path("weather", views.weather, name="weather"))]
