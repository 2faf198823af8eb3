from django.urls import path

from campaigns.charts import pages

urlpatterns = [
    path("odds", pages.odds, name="odds"),
    path("luck", pages.luck_page, name="luck"),
    path("forecast", pages.forecast, name="forecast"),
]
