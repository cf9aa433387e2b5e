"""Playing the games that a format's fixtures hold. `scripts/freeze-format` calls `freeze`."""

import gzip
import json
import shutil
from datetime import date, time, timedelta
from io import StringIO

from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from engine.catalogue.orders import order_kinds
from engine.orders.diplomacy.abdication import GoIntoExile
from engine.orders.war.forms import BattleOrders
from engine.world.dice import Dice
from games import news
from games.deadlines import add_holiday
from games.gm_actions import announce
from games.letters import writing
from games.models import Game, Notice, User
from hyboria.api.models import Token, digest_of
from hyboria.export.writing import export_game
from hyboria.letters.enclosures import copy_enclosable
from hyboria.letters.inbox import inbox_of
from kingdoms.storage import view_of
from orders.page import formations
from orders.working_sheet import SheetEntry, UnfinishedOrder, command_key
from orders.writing import OpenSheet, write_orders
from tests.support.chaos import wild_value
from tests.support.exports import enrich
from tests.support.games import MARCHES, PASSWORD, account, form, run, seat, start, write
from tests.support.random_sheets import random_sheet
from tests.support.stored_facts import facts_of
from tests.support.stored_names import names_in, stored_types, write_names
from tests.support.written import read_orders
from turns.suggest import take_counsel

PEOPLE = ("WEST", "EAST", "SOUT")
TOKEN = "hyb_only-for-the-fixtures"
LETTER, NOTE = "Hold the ford until spring. <b>Ænone</b>", "Thornfield’s wells are low."
MOST_SEEDS = 40


def freeze(folder):
    """Fill a new folder, by way of the database of an empty site."""
    call_command("setup", stdout=StringIO())
    gm = User.objects.get()
    gm.set_password(PASSWORD)
    gm.save()
    for kingdom in PEOPLE:
        account(kingdom.lower())
    games = {"running": _running_game(), "finished": _finished_game()}
    form(name="Not yet begun", interval=timedelta(days=2))
    _use_the_site(games["running"], gm)

    shutil.copytree(MARCHES, folder / "scenario")
    for name, game in games.items():
        with (folder / f"{name}.hyboria").open("wb") as file:
            export_game(game, file)
    backup = settings.DATA_DIR / "backup.sqlite3"
    call_command("backup", backup, stdout=StringIO())
    (folder / "hyboria.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
    facts = {
        "password": PASSWORD,
        "token": TOKEN,
        "letter": LETTER,
        "note": NOTE,
        "notices": sorted({each.text for each in account("west").notices.all()}),
        "ids": {name: game.pk for name, game in games.items()},
        "games": {name: facts_of(game) for name, game in games.items()},
    }
    text = json.dumps(facts, indent=1, ensure_ascii=False)
    (folder / "facts.json").write_text(text + "\n", encoding="utf-8")
    write_names(folder / "names.txt", names_in(stored_types()))


def _running_game():
    """The first seed to give one battle fought and another waiting. The others leave no trace."""
    for number in range(MOST_SEEDS):
        with transaction.atomic():
            game = start(
                PEOPLE,
                seed=f"frozen-{number}",
                contact=Game.Contact.OPEN,
                weekdays=[1, 4],
                time_of_day=time(18),
                time_zone="Europe/Berlin",
                house_rules="No pacts made before the start.",
            )
            if _come_to_a_second_battle(game):
                return game
            transaction.set_rollback(True)
    raise SystemExit(f"None of {MOST_SEEDS} seeds gave WEST a waiting battle. Mend {__file__}.")


def _come_to_a_second_battle(game):
    """WEST and EAST fight by written orders, so that it matters little how the computer plays."""
    _play(game, EAST="Intent to Invade 4")
    _play(game, EAST="Invasion of 4: Armies IA-1; Battle Set Piece", WEST="Set Piece in 4")
    if 4 not in view_of(game, "WEST").wars.battles:
        return False
    enrich(game, "WEST", 4321)
    _play(game, WEST="Intent to Invade 5")
    _play(
        game,
        WEST="Invasion of 5: Armies IA-1; Battle Set Piece\nIntent to Raid 7",
        EAST="Set Piece in 5\nIntent to Invade 2",
    )
    west, east = (view_of(game, kingdom).wars for kingdom in ("WEST", "EAST"))
    return 5 in west.battles and not west.battles[5].short_form and west.raids and east.invasions


def _play(game, **written):
    """A turn on which SOUT gives orders by chance, so that its reports hold many kinds of event."""
    for kingdom in ("WEST", "EAST"):
        write(game, kingdom, f"{kingdom}-1 Actively Rule\n{written.get(kingdom, '')}")
    sheet = OpenSheet(seat(game, "SOUT"))
    orders = random_sheet(sheet.context(), Dice(game.seed, sheet.turn.number))
    write_orders(sheet.working, orders, label="orders by chance")
    sheet.save(ready=True)
    run(game)


def _finished_game():
    game = start(("WEST",), seed=None, listed=True, ice_age_earliest=3, ice_age_latest=3)
    for number in (1, 2, 3):
        take_counsel(seat(game, "WEST"), number)
        run(game)
    return game


def _use_the_site(game, gm):
    number, west = game.current_turn().number, seat(game, "WEST")
    enrich(game, "EAST", 1234)
    _write_for_battle(west)
    take_counsel(west, number)
    take_counsel(seat(game, "EAST"), number)
    _write_every_kind(seat(game, "SOUT"))

    working = copy_enclosable(seat(game, "SOUT"), "province:9")
    letter = writing.send(inbox_of(seat(game, "SOUT")), west, LETTER, working)
    writing.complain(inbox_of(west), letter, "It is not my ford.")
    writing.send(inbox_of(west), None, "Thornfield is ours by right.")
    announce(game, "The game rests over midwinter.", gm)
    add_holiday(game, number, date(2090, 12, 20), date(2090, 12, 31), gm)
    game.notes.create(author=west.player, dossier="province", key="5", text=NOTE)
    Token.objects.create(user=west.player, name="A bot", digest=digest_of(TOKEN), ending=TOKEN[-4:])
    for route in _routes_in_notices():
        facts = news.PlainText(f"This leads to {route}.").stored()
        west.player.notices.create(game=game, kind=Notice.Kind.SEAT, facts=facts, route=route)


def _write_for_battle(west):
    """A battle form, a saved plan, a standing command and a line left unfinished."""
    sheet = OpenSheet(west)
    working, battle = sheet.working, sheet.view.wars.battles[5]
    plan = BattleOrders(province=5, lines=((1, 2), (3, None)))
    formations.keep(working, "The anvil", plan, battle)
    (rule,) = read_orders("WEST-1 Actively Rule")
    working.standing[command_key(rule.subject)] = rule
    working.write(
        "d-unfinished", SheetEntry(draft=UnfinishedOrder("intent-to-invade", {"province": [""]}))
    )
    write_orders(working, [rule, plan], label="a first plan")
    sheet.save()


def _write_every_kind(south):
    """A sheet keeps an order whether it is legal or not."""
    sheet, dice = OpenSheet(south), Dice("every kind")
    context = sheet.context()
    orders = [
        kind(**{name: wild_value(context, each, dice) for name, each in kind.fields().items()})
        for kind in order_kinds().values()
        if kind is not GoIntoExile
    ]
    write_orders(sheet.working, orders, label="every kind")
    sheet.save(ready=True)


def _routes_in_notices():
    """A notice stores the name of the page to which it leads."""
    return sorted({each.route for each in news.CLASSES.values()} - {""})
