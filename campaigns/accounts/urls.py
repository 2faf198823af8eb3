from django.urls import path

from campaigns.accounts.views import account, invites
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("sign-up", account.sign_up, name="sign_up"),
    path("sign-in", account.sign_in, name="sign_in"),
    path("sign-out", account.sign_out, name="sign_out"),
    path("account", account.account_page, name="account"),
    path("account/device", account.device_link, name="device_link"),
    path("account/tokens", account.token_page, name="tokens"),
    path("account/tokens/<slug:token>/revoke", account.revoke_token, name="revoke_token"),
    path("join/<str:invite>", invites.join, name="join"),
    path("enter/<str:token>", invites.enter, name="enter"),
    in_campaign(path("seat", invites.seat, name="seat")),
]
