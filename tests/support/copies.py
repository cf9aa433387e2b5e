"""Making the database several times its size, by copying every account and game in SQL."""

from typing import Any
from uuid import uuid4

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import AutoField, CharField, Field, ForeignKey, Max, Model, QuerySet

from games.letters.models import Letter
from games.models import Game, User

LOOKED_UP = ("calendar_key",)  # not unique in the schema, because most are blank


def multiply(times: int) -> None:
    """Each copy of a game has its own copies of its players, and all else that hangs on either."""
    tables = [model for model in apps.get_models(include_auto_created=True) if _is_copied(model)]
    strides = {model: _last_id(model) for model in tables}
    copies = ", ".join(f"({number})" for number in range(1, times))
    with transaction.atomic(), connection.cursor() as cursor:
        for model in tables if copies else ():
            fields = model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(_value(field, strides) for field in fields)
            cursor.execute(
                f"WITH copies (nth_copy) AS (VALUES {copies}) "
                f'INSERT INTO "{model._meta.db_table}" '
                f'({columns}) SELECT {values} FROM copies, "{model._meta.db_table}"'
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def write_again(letters: QuerySet[Letter], times: int) -> None:
    """Make these letters so many times their number, between the same rulers."""
    rows = list(letters.order_by("pk").values())
    again = (row | {"id": None, "seal": uuid4()} for _ in range(1, times) for row in rows)
    Letter.objects.bulk_create(Letter(**row) for row in again)


def settle() -> None:
    """Do now what PostgreSQL would have done over the months in which the rows came."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def _is_copied(model: type[Model]) -> bool:
    keys = (field for field in model._meta.concrete_fields if isinstance(field, ForeignKey))
    return model in (Game, User) or any(_is_copied(key.related_model) for key in keys)


def _last_id(model: type[Model]) -> int:
    return model._base_manager.aggregate(last=Max("pk"))["last"] or 0


def _value(field: "Field[Any, Any]", strides: dict[type[Model], int]) -> str:
    column = f'"{field.column}"'
    if isinstance(field, CharField) and (field.unique or field.name in LOOKED_UP):
        marked = f"({_value(field.model._meta.pk, strides)}) || '-' || {column}"
        return f"CASE {column} WHEN '' THEN '' ELSE substr({marked}, 1, {field.max_length}) END"
    key = field
    while isinstance(key, ForeignKey):
        key = key.target_field
    if isinstance(key, AutoField) and key.model in strides:
        return f"{column} + nth_copy * {strides[key.model]}"
    return column
