"""What the settings read from outside: the data folder, the site's address, the secret key."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "templates" / "base.html").exists()
# A wheel carries static/ and templates/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE

YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(name: str, default: str = "") -> str:
    """A variable's value. Blank counts as unset, which is how Compose passes a missing one."""
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in YES + NO:
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to on or off.")
    return value in YES if value else default


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to a whole number.")
    return int(value)


def data_folder() -> Path:
    default = ASSETS / "data" if IN_CHECKOUT else "~/.hyboria"
    return Path(text("HYBORIA_DATA") or default).expanduser().resolve()


def site_address() -> SplitResult | None:
    """HYBORIA_URL, the address that players type, if the host has given one."""
    value = text("HYBORIA_URL")
    if not value:
        return None
    fault = ImproperlyConfigured(
        f"HYBORIA_URL is {value!r}; give a scheme and a host with no path, "
        "like https://hyboria.example.org."
    )
    try:
        address = urlsplit(value.lower().rstrip("/"))
        usual_port = {"http": 80, "https": 443}[address.scheme]
        if address.port == usual_port:  # browsers leave it out of the Origin header
            address = address._replace(netloc=address.netloc.rpartition(":")[0])
    except (KeyError, ValueError):
        raise fault from None
    if not address.hostname or address.path or set("?#@") & set(value):
        raise fault
    return address


def database(folder: Path) -> dict[str, Any]:
    """DATABASE_URL's database, or SQLite in the data folder."""
    url = text("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name; "
            "unset it to use SQLite."
        )
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "hyboria.sqlite3"}
    )
    if "sqlite" in config["ENGINE"]:
        config["OPTIONS"] = {
            # Writers queue at BEGIN, instead of failing halfway when two of them meet.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # FULL: a save that was acknowledged survives a power cut. On macOS that takes
            # fullfsync too, since a plain fsync leaves the data in the drive's own cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        # The threshold lets the poll of live pages be prepared. Django's own queries never are.
        defaults = {"connect_timeout": 5, "prepare_threshold": 5}
        config["OPTIONS"] = defaults | config.get("OPTIONS", {})
    # A new connection slows its first page, so each thread keeps its own for an hour.
    return {**config, "CONN_MAX_AGE": 3600, "CONN_HEALTH_CHECKS": True}


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, from EMAIL_URL. Without it, mail goes nowhere."""
    url = text("EMAIL_URL")
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if url.partition("://")[0] not in environ.Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587; unset it to send no mail."
        )
    return dict(environ.Env.email_url_config(url))


def secret_key(folder: Path) -> str:
    """HYBORIA_SECRET_KEY, or the key in the data folder, which the first caller makes."""
    if key := text("HYBORIA_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)  # appears whole, and never replaces another's
            except FileExistsError:
                return secret_key(folder)
    return path.read_text().strip()
