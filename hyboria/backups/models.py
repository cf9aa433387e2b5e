from django.db import models


class SiteKey(models.Model):
    """One row: the key that signed this database's sessions, so that any backup carries it."""

    id = models.IntegerField(primary_key=True)
    secret = models.TextField()

    def __str__(self) -> str:
        return "The site’s secret key"
