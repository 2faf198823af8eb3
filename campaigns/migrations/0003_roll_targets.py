from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_targets(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("campaigns", "Member").objects.using(editor.connection.alias)
    for key, *lists in list(members.values_list("id", "saved_rolls", "recent_rolls")):
        saved, recent = ([[text, None] for text in texts] for texts in lists)
        members.filter(id=key).update(saved_rolls=saved, recent_rolls=recent)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_log_index")]

    operations = [migrations.RunPython(add_targets)]
