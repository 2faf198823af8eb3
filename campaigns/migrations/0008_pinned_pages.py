from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_stamps"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
    ]
