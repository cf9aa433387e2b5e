"""The `hyboria` command: the site's commands and Django's, with one plain line for each failure."""

import errno
import os
import sqlite3
import sys
from contextlib import ExitStack
from io import TextIOWrapper

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, ManagementUtility, get_commands, load_command_class
from django.db import DatabaseError, connections

from engine.world.text import nearest
from hyboria import __version__, database

# These leave no data folder behind. Each is a command, or a command and its first argument.
WITHOUT_DATABASE = {
    "battle",
    "check",
    "collectstatic",
    "findstatic",
    "makemigrations",
    "orders parse",
    "scenario",
    "simulate",
    "spectacular",
    "verify",
    "worlds",
}
# These must meet the database as it is, not brought up to date first.
AS_IT_IS = {
    "backup",
    "dbshell",
    "health",
    "migrate",
    "restore",
    "setup",
    "showmigrations",
    "sqlmigrate",
}


def main() -> None:
    _write_utf8()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hyboria.settings")
    try:
        _dispatch(sys.argv[1:] or ["help"])
    except (CommandError, ImproperlyConfigured, DatabaseError, sqlite3.Error) as error:
        if "--traceback" in sys.argv:
            raise
        in_storage = isinstance(error, DatabaseError | sqlite3.Error)
        message = database.explain(error) if in_storage else str(error)
        print(f"hyboria: {message.removeprefix('Error: ')}", file=sys.stderr)
        sys.exit(getattr(error, "returncode", 1))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit("hyboria: The disk is full. Make room on it, and try again.")


def _write_utf8() -> None:
    """Windows would write to a file or a pipe in a code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _dispatch(arguments: list[str]) -> None:
    name = arguments[0]
    if name in ("version", "--version"):
        print(__version__)
        return
    needs_database = WITHOUT_DATABASE.isdisjoint({name, " ".join(arguments[:2])})
    if not needs_database:
        os.environ["DATABASE_URL"] = "sqlite://:memory:"
    django.setup()
    if name in ("help", "--help", "-h"):
        _help(arguments[1:])
    else:
        _run(name, arguments[1:], needs_database)


def _help(topic: list[str]) -> None:
    if topic == ["django"]:
        print(ManagementUtility(["hyboria"]).main_help_text())
    elif topic:
        _run(topic[0], ["--help"], needs_database=False)
    else:
        print("usage: hyboria COMMAND [options]\n")
        for name, app in sorted(get_commands().items()):
            if app in settings.OUR_APPS:
                summary = load_command_class(app, name).help.split(". ")[0].rstrip(".")
                print(f"  {name:<16} {summary}")
        print("\n`hyboria help COMMAND` explains one; `hyboria help django` lists Django's too.")


def _run(name: str, arguments: list[str], needs_database: bool) -> None:
    app = _app_of(name)
    command = load_command_class(app, name)
    options = vars(command.create_parser("hyboria", name).parse_args(arguments))
    if app in settings.OUR_APPS:
        options["skip_checks"] = True  # they load every page's code, and CI has run them
    with ExitStack() as stack:
        if needs_database:
            database.make_folder()
            if name != "restore":
                stack.enter_context(database.in_use())
            if name not in AS_IT_IS:
                database.make_ready()
        stack.callback(connections.close_all)
        command.execute(*options.pop("args", ()), **options)


def _app_of(name: str) -> str:
    commands = get_commands()
    if name not in commands:
        near = nearest(name, commands)
        advice = f"Did you mean {near}?" if near else "`hyboria help` lists them."
        raise CommandError(f"There is no command {name!r}. {advice}", returncode=2)
    return commands[name]
