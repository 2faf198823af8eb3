"""The ASGI entry point, and the background tasks that it runs."""

import os
import sys

import django

from kiwf_site import gc_tuning

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kiwf_site.settings")
django.setup(set_prefix=False)

# Models can be imported only once Django is set up.
from campaigns.archives.commands.deletion import purge_hourly  # noqa: E402
from campaigns.discord.sender import send_outboxes  # noqa: E402
from kiwf_site.backup_schedule import back_up_on_schedule  # noqa: E402
from kiwf_site.server.application import Application  # noqa: E402

application = Application(send_outboxes, purge_hourly, back_up_on_schedule, gc_tuning.collect_often)

gc_tuning.freeze_after_startup()
# A request must take the GIL again after each query. Beside a CPU-bound thread, the default wait
# of 5 ms each time adds up to most of a second.
sys.setswitchinterval(0.0005)
