import traceback

import pytest

from kiwf_site.environment import read_environment
from rules.refusal import Refusal

URL = "https://table.example"


@pytest.mark.parametrize(
    ("name", "written", "read"),
    [
        ("KIWF_URL", " HTTPS://Table.Example:443/ ", URL),
        ("KIWF_URL", "http://[::1]:8080", "http://[::1]:8080"),
        ("KIWF_DEBUG", " On ", True),
        ("KIWF_DEBUG", "maybe", False),
        ("KIWF_SIGN_UP", " Invited ", "invited"),
        ("KIWF_LOG", " ", "problems"),
        ("KIWF_BACKUP_MB", "", 2000),
        ("KIWF_PROXIES", "10.0.0.5, 172.16.0.1/12,", ["10.0.0.5/32", "172.16.0.0/12"]),
        ("KIWF_WEBHOOK_ORIGINS", f"{URL}/, {URL}:8", [URL, f"{URL}:8"]),
        ("KIWF_SECRET_KEY", "$ELSEWHERE", "kept there"),
    ],
)
def test_spellings(monkeypatch, name, written, read):
    monkeypatch.setenv("ELSEWHERE", "kept there")
    monkeypatch.setenv(name, written)
    assert getattr(read_environment(), name) == read


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("KIWF_URL", "table.example"),
        ("KIWF_URL", f"{URL}/kiwf"),
        ("KIWF_URL", f"{URL}:port"),
        ("KIWF_URL", "https://"),
        ("KIWF_URL", "https://["),
        ("KIWF_URL", "ftp://a"),
        ("KIWF_URL", "https://me:hunter2@table.example"),
        ("KIWF_BACKUP_MB", "-1"),
        ("KIWF_LOG", "all"),
        ("DATABASE_URL", "postgresql://me:hunter2/b@/x"),
        ("DATABASE_URL", "mysql://me:hunter2@host/x"),
    ],
)
def test_a_wrong_value_is_refused_by_name_and_no_password_is_quoted(monkeypatch, name, wrong):
    monkeypatch.setenv(name, wrong)
    with pytest.raises(Refusal, match=f"^{name} must ") as refused:
        read_environment()
    assert "hunter2" not in "".join(traceback.format_exception(refused.value))
