from django.urls import path

from campaigns.keeping import pages

urlpatterns = [
    path("import", pages.import_archive, name="import_archive"),
    path("deleted/<slug:deleted>/restore", pages.restore_campaign, name="restore_campaign"),
    path("account/delete", pages.delete_account, name="delete_account"),
    path("c/<slug:campaign>/keeping", pages.keeping, name="keeping"),
    path("c/<slug:campaign>/keeping/export", pages.export),
    path("c/<slug:campaign>/keeping/delete", pages.delete_campaign),
    path("c/<slug:campaign>/chronicle", pages.chronicle, name="chronicle"),
]
