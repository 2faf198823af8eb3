from django.urls import include, path

urlpatterns = [
    path("", include("kiwf_site.urls")),
    path("", include("tests.campaigns.plugin.weather.urls")),
]
