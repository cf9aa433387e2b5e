"""Keeping the secret key with the database. A guest has nothing but a session that it signed."""

import sqlite3

from django.conf import settings
from django.db import Error, connection

from hyboria import environment
from hyboria.backups.files import atomic_write
from hyboria.backups.models import SiteKey


def stored_key() -> str | None:
    return SiteKey.objects.values_list("secret", flat=True).first()


def settle_key() -> None:
    """HYBORIA_SECRET_KEY comes first, then the database's key, then the data folder's."""
    stored = stored_key()
    key = environment.secret_key(settings.DATA_DIR)
    if stored == key:
        return
    if stored is None or environment.text("HYBORIA_SECRET_KEY"):
        SiteKey.objects.update_or_create(pk=1, defaults={"secret": key})
    else:
        _copy_to_data_folder(stored)


def adopt_stored_key() -> None:
    """As a web server or a worker starts, since `setup` may have run with another data folder."""
    if environment.text("HYBORIA_SECRET_KEY"):
        return
    try:
        stored = stored_key()
    except Error as error:
        if (settings.DATA_DIR / "secret-key").exists():
            return  # the copy serves, so that a restart need not wait for the database
        raise SystemExit(f"The secret key cannot be read from the database: {error}") from None
    finally:
        connection.close()  # the processes that are forked from this one must not share it
    if stored and stored != environment.secret_key(settings.DATA_DIR):
        _copy_to_data_folder(stored)


def _copy_to_data_folder(key: str) -> None:
    with atomic_write(settings.DATA_DIR / "secret-key") as draft:
        draft.write_text(key, encoding="utf-8")


def enclose_key(copy: sqlite3.Connection) -> None:
    """Give a copy of the database the key, which one from before an upgrade does not hold yet."""
    with copy:
        copy.execute(
            "CREATE TABLE IF NOT EXISTS hyboria_sitekey "
            "(id integer NOT NULL PRIMARY KEY, secret text NOT NULL)"
        )
        key = environment.secret_key(settings.DATA_DIR)
        copy.execute("INSERT OR IGNORE INTO hyboria_sitekey VALUES (1, ?)", [key])
