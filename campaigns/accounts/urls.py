from django.urls import path

from campaigns.accounts.views import invites, seat, sign_in, tokens
from campaigns.web.routing import in_campaign

urlpatterns = [
    path("sign-up", sign_in.sign_up, name="sign_up"),
    path("sign-in", sign_in.sign_in, name="sign_in"),
    path("sign-out", sign_in.sign_out, name="sign_out"),
    path("account", sign_in.account_page, name="account"),
    path("account/device", sign_in.device_link, name="device_link"),
    path("account/tokens", tokens.token_page, name="tokens"),
    path("account/tokens/<slug:token>/revoke", tokens.revoke, name="revoke_token"),
    path("join/<str:invite>", invites.join, name="join"),
    path("enter/<str:token>", invites.enter, name="enter"),
    in_campaign(path("seat", seat.seat, name="seat")),
]
