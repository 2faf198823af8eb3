"""The check alone: nothing here saves an address or makes a request."""

import pytest

from campaigns.discord.addresses import allowed, masked

HOOK = "/api/webhooks/123/abc-DEF_9"


@pytest.mark.parametrize(
    "address",
    [
        f"https://discord.com{HOOK}",
        f"https://discordapp.com{HOOK}",
        f"https://canary.discord.com{HOOK}?thread_id=77",
        "https://ptb.discord.com/api/v10/webhooks/123/abc-DEF_9",
    ],
)
def test_discords_own_addresses(address):
    assert allowed(address)
    assert masked(address).endswith(".com/api/webhooks/123/••••••••")


@pytest.mark.parametrize(
    "address",
    [
        "",
        f"http://discord.com{HOOK}",
        f"https://discord.com:8443{HOOK}",
        f"https://discord.com.example.invalid{HOOK}",
        f"https://discord.com@example.invalid{HOOK}",
        f"https://example.invalid/https://discord.com{HOOK}",
        f"https://notdiscord.com{HOOK}",
        f"https://dіscord.com{HOOK}",
        f"http://127.0.0.1{HOOK}",
        "https://discord.com/channels/1/2",
        f"https://discord.com{HOOK}/../../../users",
        f"https://discord.com{HOOK}/slack",
        f"https://discord.com{HOOK}?thread_id=1&x=2",
        f"https://discord.com{HOOK}\n",
    ],
)
def test_anything_else_is_refused(address):
    assert not allowed(address)


def test_a_host_may_allow_another_origin_exactly(settings):
    settings.KIWF_WEBHOOK_ORIGINS = ["https://chat.invalid"]
    assert allowed("https://chat.invalid/hooks/abc")
    assert masked("https://chat.invalid/hooks/abc") == "chat.invalid/••••••••"
    for rest in (".other.invalid/a", ":81/a", "@other.invalid/a", "/../a", "//a", ""):
        assert not allowed(f"https://chat.invalid{rest}")
