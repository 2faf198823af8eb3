from django.urls import path

from campaigns.importer import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("import", views.import_page, name="import"),
        path("import/<slug:kind>.csv", views.export, name="export_csv"),
    )
]
