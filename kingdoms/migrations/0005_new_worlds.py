from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('kingdoms', '0004_format_2'),
    ]

    operations = [
        migrations.AddField(
            model_name='document',
            name='disposable',
            field=models.BooleanField(default=False),
        ),
    ]
