import django.db.models.deletion
from django.db import migrations, models

import sheets.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=sheets.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("removed", models.BooleanField(default=False)),
                ("name", models.TextField()),
                ("status", models.CharField(default="alive", max_length=8)),
                ("sheet", models.JSONField()),
                ("gold", models.BigIntegerField(default=0)),
                ("gear", models.TextField(blank=True)),
                ("notes", models.TextField(blank=True)),
                ("foe", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("status__in", ["alive", "dying", "dead", "retired"])),
                        name="character_status_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("gold__gte", 0)), name="character_not_in_debt"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Deck",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=sheets.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("loot_gold", models.BigIntegerField(default=0)),
                ("stash_gold", models.BigIntegerField(default=0)),
                ("customs", models.JSONField(default=dict)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("loot_gold__gte", 0), ("stash_gold__gte", 0)),
                        name="deck_not_in_debt",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Goal",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=sheets.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("removed", models.BooleanField(default=False)),
                ("text", models.TextField()),
                ("met", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="goals",
                        to="sheets.character",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=sheets.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("removed", models.BooleanField(default=False)),
                ("webp", models.BinaryField()),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                (
                    "deck",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="sheets.deck",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=sheets.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("removed", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("item", "Item"), ("ritual", "Ritual"), ("handout", "Handout")],
                        max_length=8,
                    ),
                ),
                ("name", models.TextField()),
                ("text", models.TextField(blank=True)),
                ("secret", models.TextField(blank=True)),
                (
                    "place",
                    models.CharField(
                        choices=[
                            ("deck", "Deck"),
                            ("loot", "Loot"),
                            ("stash", "Stash"),
                            ("shop", "Shop"),
                        ],
                        default="deck",
                        max_length=8,
                    ),
                ),
                ("shown", models.BooleanField(default=False)),
                ("gold", models.BigIntegerField(default=0)),
                ("weight", models.FloatField(default=0)),
                ("design", models.JSONField(default=dict)),
                ("spent", models.PositiveIntegerField(default=0)),
                ("learned", models.JSONField(default=list)),
                ("told", models.JSONField(default=dict)),
                ("stages", models.JSONField(default=dict)),
                ("tried", models.JSONField(default=dict)),
                ("offers", models.JSONField(default=dict)),
                (
                    "attuned_to",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
                (
                    "holder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="cards",
                        to="sheets.character",
                    ),
                ),
                (
                    "wielded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.character",
                    ),
                ),
                (
                    "deck",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cards",
                        to="sheets.deck",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.picture",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["item", "ritual", "handout"])),
                        name="card_kind_known",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("place__in", ["deck", "loot", "stash", "shop"])),
                        name="card_place_known",
                    ),
                ],
            },
        ),
    ]
