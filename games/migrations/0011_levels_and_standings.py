from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0010_notices_are_data")]

    operations = [
        migrations.AddField(
            "game",
            "level",
            models.CharField(
                choices=[
                    ("easy", "Easy: for a first game"),
                    ("normal", "Normal: plays soundly"),
                    ("hard", "Hard: plays its best"),
                ],
                default="normal",
                help_text="The levels differ in skill alone. None is given anything extra.",
                max_length=10,
                verbose_name="computer’s level",
            ),
        ),
        # The games that exist were opened with secret standings, and keep them.
        migrations.AddField("game", "secret_standings", models.BooleanField(default=True)),
        migrations.AlterField(
            "game",
            "secret_standings",
            models.BooleanField(
                default=False,
                help_text="Otherwise every rating is published at each peace and with each omen.",
                verbose_name="keep the standings secret",
            ),
        ),
    ]
