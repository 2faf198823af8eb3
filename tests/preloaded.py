"""What the processes of `tests.processes` share. Nothing here may read Django's settings."""

import gc
from importlib import import_module

from rules.games import all_games

_LIBRARIES = """
    django.core.handlers.asgi django.core.management.commands.migrate django.db.models
    django.contrib.auth.hashers django.forms django.views.generic environ httpx jinja2 markdown_it
    PIL.Image psycopg psycopg_pool segno uvicorn uvloop whitenoise kiwf_site.cli
"""

gc.disable()
for name in _LIBRARIES.split():
    import_module(name)
all_games()
gc.freeze()
gc.enable()
