from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# A short pending list, so that neither a search nor the tap that empties it is held up.
_INDEX = """
CREATE INDEX entry_words ON campaigns_entry
USING gin (array_to_tsvector(string_to_array(ltrim(words || secret_words), ' ')))
WITH (gin_pending_list_limit = 128)
"""


def add_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(_INDEX)


def drop_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    editor.execute("DROP INDEX IF EXISTS entry_words")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [migrations.RunPython(add_index, drop_index)]
