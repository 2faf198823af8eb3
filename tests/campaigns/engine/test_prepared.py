"""Prepared reads and writes do what Django's own would."""

import pytest
from django.apps import apps
from django.db import DatabaseError

from campaigns.engine.db import writes
from campaigns.engine.db.prepared import Prepared
from campaigns.models import Entry
from tests.campaigns.archives.everything import everything


def columns(row):
    return row and {f.attname: getattr(row, f.attname) for f in row._meta.concrete_fields}


def test_every_kind_of_row_reads_the_same(db):
    everything()
    models = [model for model in apps.get_models() if model.objects.exists()]

    assert len(models) > 10
    for model in models:
        rows = model.objects.order_by("pk")
        prepared = Prepared(rows.all)()
        assert [columns(row) for row in prepared] == [columns(row) for row in rows], model


def test_related_rows_come_along_and_arguments_stay_values(cast, django_assert_num_queries):
    hero = cast.player.create("Wren")
    cast.player.do("undo", entry=cast.player.do("add_gold", character=hero, amount=1)["entry"])
    entries = Entry.objects.order_by("number")
    read = Prepared(lambda key, n: entries.filter(campaign=key, number__gt=n), along=["amends"])
    expected = [columns(entry.amends) for entry in entries.filter(number__gt=1)]

    with django_assert_num_queries(1):
        assert [columns(entry.amends) for entry in read(cast.campaign.id, 1)] == expected
    assert (expected[0], expected[-1]["command"]) == (None, "add_gold")
    assert read.first("' OR '%s' = '%s", 0) is None


@pytest.mark.parametrize("count", [0, 1, 9])
def test_new_rows_are_stored_as_they_were_made(cast, count):
    cast.player.do("note", text="A 🐉 at 100%s")
    model = columns(Entry.objects.latest("number"))
    del model["id"]
    rows = [Entry(**model | {"number": 100 + n, "key": f"key {n}"}) for n in range(count)]

    writes.Batch(rows).insert()

    stored = Entry.objects.filter(number__gte=100).order_by("number")
    assert [columns(row) for row in stored] == [columns(row) for row in rows]


def test_an_update_writes_only_the_named_columns_of_a_row_that_is_there(cast):
    cast.player.do("note", text="Kept")
    entry = Entry.objects.latest("number")
    entry.starred, entry.answer, entry.undone = True, {"a": [1, None]}, True

    writes.update(entry, ["starred", "answer"])

    assert columns(Entry.objects.get(id=entry.id)) == columns(entry) | {"undone": False}
    Entry.objects.filter(id=entry.id).delete()
    with pytest.raises(DatabaseError, match="is no longer stored"):
        writes.update(entry, ["starred"])
