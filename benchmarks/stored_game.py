"""Run a game's turns as a worker does, in an empty database, and print what they cost as JSON.

`benchmarks.turn` starts this in a process of its own, so that its memory can be measured.
"""

import os
import resource
import sys
from functools import partial

import django
import msgspec
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.stopwatch import Time, timed

SEED = "speed"
LENGTH = 50  # turns


class Costs(msgspec.Struct):
    times: dict[int, Time]  # by turn
    queries: dict[int, int]
    queries_with_players: int  # every player kingdom's seat taken, and every turn missed
    peak_memory: int  # bytes
    storage: int  # bytes by which the database grew


def measure(turns: int, level: str) -> Costs:
    # Models cannot be imported until Django is set up.
    from engine.scenarios import default_scenario
    from games.models import User
    from turns.runner import run_now
    from turns.starting import start_game

    empty, times, queries = _database_size(), {}, {}
    game = start_game(
        "Computers", seed=SEED, level=level, ice_age_earliest=LENGTH, ice_age_latest=LENGTH
    )
    for number in range(1, turns + 1):
        with CaptureQueriesContext(connection) as asked:
            times[number] = timed(partial(run_now, game, number))
        queries[number] = len(asked)
        connection.queries_log.clear()
    storage = _database_size() - empty
    playable = [code for code, realm in default_scenario().realms.items() if realm.playable]
    seats = {str(code): User.objects.create(username=code) for code in playable}
    game = start_game("Players", seats, seed=SEED, level=level)
    run_now(game, 1)
    with CaptureQueriesContext(connection) as asked:
        run_now(game, 2)
    return Costs(times, queries, len(asked), _peak_memory(), storage)


def _peak_memory() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def _database_size() -> int:
    question = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(question[connection.vendor])
        return int(cursor.fetchone()[0])


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "hyboria.settings"
    django.setup()
    if connection.introspection.table_names():
        sys.exit("The benchmark needs an empty database, and this one has tables.")
    call_command("migrate", verbosity=0)
    print(msgspec.json.encode(measure(int(sys.argv[1]), sys.argv[2])).decode())


if __name__ == "__main__":
    main()
