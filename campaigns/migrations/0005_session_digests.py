import hashlib

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def store_digests(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    sessions = apps.get_model("sessions", "Session").objects
    for cookie in list(sessions.exclude(pk__startswith="#").values_list("pk", flat=True)):
        digest = hashlib.sha256(cookie.encode()).hexdigest()
        sessions.filter(pk=cookie).update(session_key=f"#{digest[:39]}")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_seat_requests"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(store_digests, migrations.RunPython.noop)]
