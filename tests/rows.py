"""Which rows were made into objects."""

from contextlib import contextmanager

from django.db.models import Model
from django.db.models.signals import post_init


@contextmanager
def rows_read(model=Model):
    read = []

    def note(instance, **_):
        if isinstance(instance, model):
            read.append(instance)

    post_init.connect(note)
    try:
        yield read
    finally:
        post_init.disconnect(note)
