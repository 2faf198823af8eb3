from django.urls import path

from campaigns.portraits import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(path("characters/<slug:character>/portrait", views.portrait, name="portrait"))
]
