from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0012_friends_run_games'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='peoples',
            field=models.CharField(blank=True, default='', editable=False, max_length=40),
        ),
        migrations.AddField(
            model_name='game',
            name='world_seed',
            field=models.CharField(blank=True, default='', editable=False, max_length=64),
        ),
    ]
