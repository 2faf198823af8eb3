from django.urls import path

from campaigns.hosting.views import backups, phones, server

urlpatterns = [
    path("server", server.server_page, name="server"),
    path("server/public-address", server.set_public_address, name="public_address"),
    path("server/referees", server.change_referees, name="referees"),
    path("server/phones", phones.beside_the_invite, name="phones"),
    path("server/phones/switch", phones.switch, name="switch_phones"),
    path("server/phones/arrival", phones.arrival, name="phone_arrival"),
    path("server/backups", backups.back_up, name="back_up"),
    path("server/backups/<str:backup>", backups.download, name="download_backup"),
    path("server/restore", backups.restore, name="restore_backup"),
]
