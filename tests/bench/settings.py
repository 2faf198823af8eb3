"""The product's own settings, with one more route: the floor."""

from kiwf_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.floor"
