"""The site with one more feature: a line in INSTALLED_APPS, and one in `urls`."""

from pathlib import Path

from tests.settings import *  # noqa: F403
from tests.settings import DATABASES, INSTALLED_APPS, TEMPLATES

INSTALLED_APPS += ["tests.campaigns.plugin.weather"]
ROOT_URLCONF = "tests.campaigns.plugin.urls"

# A real feature's templates lie in templates/, and its tables come from its migrations.
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "weather" / "templates")
DATABASES["default"]["TEST"] = {"NAME": "test_with_weather", "MIGRATE": False}
