"""Prepared reads do what Django's own would."""

import pytest
from django.apps import apps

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


def test_arguments_stay_values(cast):
    ids = tuple(cast.player.do("note", text=text)["entry"] for text in "ABC")
    entries = Entry.objects.order_by("number").values_list("id")
    read = Prepared(lambda keys, number: entries.filter(id__in=keys, number__gt=number))
    first = Entry.objects.get(id=ids[0]).number

    assert read.values(ids, first) == [(ids[1],), (ids[2],)]
    assert read.values(ids[:2], 0) == [(ids[0],), (ids[1],)]
    assert read.values(("' OR '%s' = '%s", "?0.0"), 0) == []


def test_an_argument_that_is_changed_on_its_way_is_a_fault(db):
    with pytest.raises(AssertionError, match="did not reach"):
        Prepared(lambda number: Entry.objects.filter(number=number * 2))(1)
