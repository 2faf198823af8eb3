from django.urls import path

from campaigns.archives import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("import", views.import_archive, name="import_archive"),
    path("deleted/<slug:deleted>/restore", views.restore_campaign, name="restore_campaign"),
    path("account/delete", views.delete_account, name="delete_account"),
    in_campaign(
        path("keeping", views.export_page, name="keeping"),
        path("keeping/export", views.export, name="export"),
        path("keeping/delete", views.delete_campaign, name="delete_campaign"),
        path("chronicle", views.chronicle_page, name="chronicle"),
    ),
]
