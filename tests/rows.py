"""Which rows were made into objects, by Django or by a prepared query."""

from contextlib import contextmanager
from unittest.mock import patch

from django.db.models import Model
from django.db.models.signals import post_init

from campaigns.engine.db import prepared


@contextmanager
def rows_read(model=Model):
    read, make = [], prepared._Columns.instance

    def note(instance, **_):
        if isinstance(instance, model):
            read.append(instance)
        return instance

    post_init.connect(note)
    try:
        with patch.object(prepared._Columns, "instance", lambda *args: note(make(*args))):
            yield read
    finally:
        post_init.disconnect(note)
