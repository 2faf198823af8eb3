from django.urls import path

from campaigns.tv import pages

urlpatterns = [
    path("c/<slug:campaign>/tv", pages.links, name="tv_links"),
    path("tv/<slug:campaign>/<slug:key>", pages.screen, name="tv"),
    path("tv/<slug:campaign>/<slug:key>/stream", pages.stream, name="tv_stream"),
    path("tv/<slug:campaign>/<slug:key>/picture", pages.picture, name="tv_picture"),
]
