from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hyboria", "0002_results")]

    operations = [
        # A backup has the table even if it was made of a database that had not come this far.
        migrations.RunSQL(
            "CREATE TABLE IF NOT EXISTS hyboria_sitekey "
            "(id integer NOT NULL PRIMARY KEY, secret text NOT NULL)",
            "DROP TABLE hyboria_sitekey",
            state_operations=[
                migrations.CreateModel(
                    name="SiteKey",
                    fields=[
                        ("id", models.IntegerField(primary_key=True, serialize=False)),
                        ("secret", models.TextField()),
                    ],
                )
            ],
        )
    ]
