"""Safe by default. docs/hosting.md lists the environment variables that change anything."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from kiwf_site.data_folder import data_folder, secret_key
from kiwf_site.environment import read_environment

env = read_environment()

# A wheel carries templates and static files inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
ASSETS = _package if (_package / "templates").is_dir() else _package.parent

DEBUG: bool = env.KIWF_DEBUG
SECRET_KEY: str = env.KIWF_SECRET_KEY or secret_key()

KIWF_DATA: Path = data_folder()
KIWF_BACKUPS: Path = KIWF_DATA / Path(env.KIWF_BACKUPS or "backups").expanduser()
# The most that the server's own backups take together. At 0 it makes one only before an upgrade.
KIWF_BACKUP_MB: int = env.KIWF_BACKUP_MB

# The address that players use, when a proxy stands in front.
KIWF_URL: str = env.KIWF_URL
# Whose X-Forwarded-For and X-Forwarded-Proto headers are trusted.
_default_proxies = ["127.0.0.1/32", "::1/128"] if KIWF_URL else []
KIWF_PROXIES: list[str] = _default_proxies if env.KIWF_PROXIES is None else env.KIWF_PROXIES
# Empty where it depends on whether the owner has let others in.
KIWF_SIGN_UP: str = env.KIWF_SIGN_UP or ("closed" if KIWF_URL or env.KIWF_REACHABLE else "")
KIWF_PHONES: str = "" if KIWF_URL else env.KIWF_PHONES
KIWF_PORT: int = env.KIWF_PORT_SERVED
# Where besides Discord a campaign's log may be posted, each as scheme://host[:port].
KIWF_WEBHOOK_ORIGINS: list[str] = env.KIWF_WEBHOOK_ORIGINS

# With `--lan`, a laptop answers to whatever name the network gives it.
KIWF_HOSTS = ["*"] if env.KIWF_PHONES == "always" else ["localhost", "127.0.0.1", "[::1]"]
KIWF_HOSTS += [
    split_domain_port(urlsplit(url).netloc)[0] for url in (KIWF_URL, env.KIWF_HOST_URL) if url
]
# Without KIWF_URL the owner can add addresses at any time, and HostMiddleware does the checking.
ALLOWED_HOSTS = KIWF_HOSTS if KIWF_URL else ["*"]
SECURE_PROXY_SSL_HEADER = ("kiwf.scheme", "https")
CSRF_TRUSTED_ORIGINS = [KIWF_URL] if KIWF_URL else []

_https = KIWF_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(KIWF_URL).netloc or None
# Health checks bypass the proxy.
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Browsers' preload lists want a year, so a month commits nobody's domain for good.
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if _https else 0
# Those checks want it for every subdomain too, which are the owner's other sites and not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

if _database := dict(env.DATABASE_URL):
    _database["OPTIONS"] = {
        # A database host that silently vanishes times out in seconds, not hours.
        "connect_timeout": 5,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 11_000,
        **_database.get("OPTIONS", {}),
        "pool": {"min_size": 2, "max_size": 12, "timeout": 20},
    }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": KIWF_DATA / "kiwf.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; "
                # An import's pages stay in memory until its commit, up to 64 MB.
                "PRAGMA cache_spill=16000"
            ),
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django_htmx",
    "sheets",
    "campaigns",
    # Lowest layer first: an app may import only those above it here.
    "campaigns.engine",
    "campaigns.accounts",
    "campaigns.live",
    "campaigns.api",
    "campaigns.cards",
    "campaigns.gear",
    "campaigns.portraits",
    "campaigns.schedule",
    "campaigns.treasure",
    "campaigns.library",
    "campaigns.journal",
    "campaigns.trackers",
    "campaigns.adventures",
    "campaigns.play",
    "campaigns.archives",
    "campaigns.importer",
    "campaigns.displays",
    "campaigns.discord",
    "campaigns.hosting",
]

MIDDLEWARE = [
    *(["kiwf_site.logs.log_requests"] if env.KIWF_LOG == "requests" else []),
    *(["kiwf_site.middleware.proxies.UntrustedProxyMiddleware"] if _https else []),
    *([] if KIWF_URL else ["campaigns.hosting.middleware.TunnelMiddleware"]),
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "campaigns.api.errors.always_json",
    "kiwf_site.middleware.sanitizer.SanitizerMiddleware",
    "kiwf_site.assets.StaticFilesMiddleware",
    *([] if KIWF_URL else ["campaigns.hosting.middleware.HostMiddleware"]),
    "csp.middleware.CSPMiddleware",
    "kiwf_site.middleware.outages.OutageMiddleware",
    "kiwf_site.middleware.outages.OutageTolerantSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "kiwf_site.middleware.body_limit.BodyLimitMiddleware",
]

ROOT_URLCONF = "kiwf_site.urls"
APPEND_SLASH = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "kiwf_site.assets.bundle_addresses",
                "campaigns.accounts.sign_up_policy.context_processor",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "campaigns.live.widgets.Environment"},
    },
]

STATIC_URL = "/static/"
STATIC_ROOT = ASSETS / "static"
WHITENOISE_MAX_AGE = 24 * 60 * 60
WHITENOISE_USE_FINDERS = False
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

AUTH_USER_MODEL = "campaigns.Account"
AUTHENTICATION_BACKENDS = ["campaigns.accounts.sessions.Backend"]
SESSION_ENGINE = "campaigns.accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
# A guest's cookie is their only key. This is the longest that browsers keep one.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
# Browsers share cookies between the ports of one host, so ours have names of their own.
SESSION_COOKIE_NAME = "kiwf_session"
CSRF_COOKIE_NAME = "kiwf_csrf"
# A long ability in the library is several hundred fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
# A pasted import is one field. `middleware.body_limit` holds most routes to far less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16_000_000

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# Browsers log an error for this header over plain HTTP, which is how phones reach a laptop.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "kiwf_site.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"outages": {"()": "kiwf_site.logs.OutageRateLimitFilter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Refusals are ordinary play.
        "django": {"handlers": [], "level": "ERROR"},
        # But this one is how a wrong KIWF_URL shows.
        "django.security.csrf": {"level": "WARNING"},
        "kiwf.requests": {"level": "INFO"},
        # It warns of each connection that an outage cuts. We log the outage once.
        "psycopg.pool": {"level": "ERROR"},
        # It logs the URL of every request, and a webhook's is a secret.
        "httpx": {"level": "WARNING"},
    },
}
