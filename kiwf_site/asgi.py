import os

import django

from kiwf_site import garbage

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kiwf_site.settings")
django.setup(set_prefix=False)

# Models can be imported only once Django is set up.
from campaigns.discord.sender import send_outboxes  # noqa: E402
from campaigns.guards.capping import Capped  # noqa: E402
from campaigns.keeping.deleting import purge_hourly  # noqa: E402
from campaigns.live.streams import Streams  # noqa: E402
from kiwf_site.pooled import PooledDjango  # noqa: E402

application = Streams(Capped(PooledDjango()), send_outboxes, purge_hourly)

garbage.settle()
