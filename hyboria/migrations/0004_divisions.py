from django.apps.registry import Apps
from django.db import migrations, models

LONGEST_SHORT_GAME = 30


def mark_short_games(apps: Apps, schema_editor: object) -> None:
    results = apps.get_model("hyboria", "Result").objects
    results.filter(game__ice_age_latest__lte=LONGEST_SHORT_GAME).update(length="short")


class Migration(migrations.Migration):
    dependencies = [("hyboria", "0003_site_key")]

    operations = [
        migrations.AddField(
            "result",
            "length",
            models.CharField(
                choices=[("full", "Full"), ("short", "Short")], default="full", max_length=10
            ),
        ),
        migrations.AddField(
            "result", "level", models.CharField(blank=True, default="", max_length=10)
        ),
        migrations.RunPython(mark_short_games),
    ]
