import json

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def quote_gear(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Each text becomes a JSON string, which `sheets.inventory` reads into rows."""
    characters = apps.get_model("sheets", "Character").objects
    written = list(characters.exclude(gear="").values_list("id", flat=True))
    characters.filter(gear="").update(gear='""')
    for key in written:
        one = characters.filter(id=key)
        one.update(gear=json.dumps(one.values_list("gear", flat=True).get()))


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.RunPython(quote_gear),
        migrations.AlterField("character", "gear", models.JSONField(default=dict)),
        migrations.AddField("deck", "loot_gear", models.JSONField(default=dict)),
        migrations.AddField("deck", "stash_gear", models.JSONField(default=dict)),
    ]
