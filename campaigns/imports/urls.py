from django.urls import path

from campaigns.imports import pages

urlpatterns = [
    path("import", pages.import_page, name="import"),
    path("import/<slug:kind>.csv", pages.export, name="export_csv"),
]
