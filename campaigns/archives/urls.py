from django.urls import path

from campaigns.archives.views import account, campaign
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("import", campaign.import_archive, name="import_archive"),
    path("deleted/<slug:deleted>/restore", campaign.restore_campaign, name="restore_campaign"),
    path("account/delete", account.delete_account, name="delete_account"),
    in_campaign(
        path("keeping", campaign.export_page, name="keeping"),
        path("keeping/export", campaign.export, name="export"),
        path("keeping/delete", campaign.delete_campaign, name="delete_campaign"),
        path("chronicle", campaign.chronicle, name="chronicle"),
    ),
]
