"""Each game's scenario, drawing and tuning, decoded once a process."""

import zlib
from contextlib import AbstractContextManager
from functools import lru_cache
from hashlib import sha256

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from engine.world.scenario import Scenario
from engine.world.tuning import Tuning
from engine.world.words import USUAL_WORDS, WorldWords
from games.models import Game
from games.wording import in_words
from kingdoms.models import Document, Setting
from kingdoms.storage.packing import unpack

KEPT_IN_MEMORY = 16
DISCARDED_AT_A_TIME = 500


def save_setting(game: Game, scenario: Scenario, drawing: bytes, tuning: Tuning) -> None:
    """Call it in a transaction. It replaces any setting that the game has."""
    drawn = bool(game.world_seed)
    Setting(
        game=game,
        scenario_id=_keep(msgspec.json.encode(scenario), disposable=drawn),
        drawing_id=_keep(drawing, disposable=drawn),
        tuning_id=_keep(msgspec.json.encode(tuning)),
    ).save()


@transaction.atomic
def delete_discarded_worlds() -> None:
    """Those that were drawn again, or whose games were deleted."""
    unused = Document.objects.filter(
        ~Exists(Setting.objects.filter(scenario=OuterRef("pk"))),
        ~Exists(Setting.objects.filter(drawing=OuterRef("pk"))),
        disposable=True,
    )
    locked = unused.select_for_update(skip_locked=True).values_list("pk", flat=True)
    # Asked twice, since a new game may have taken one up just before it was locked.
    unused.filter(pk__in=list(locked[:DISCARDED_AT_A_TIME])).defer("data").delete()


def scenario_of(game: Game) -> Scenario:
    return stored_scenario(game.setting.scenario_id)


def words_of_game(game_id: int) -> WorldWords:
    """The usual ones, if there is no such game."""
    digest = Setting.objects.filter(game=game_id).values_list("scenario", flat=True).first()
    return stored_scenario(digest).words if digest else USUAL_WORDS


def in_words_of(game: Game | None) -> AbstractContextManager[None]:
    """For text about a game that is made outside its own pages, such as mail."""
    return in_words(scenario_of(game).words if game and hasattr(game, "setting") else None)


def tuning_of(game: Game) -> Tuning:
    """The rules as they stand today. The GM may bar contact, or allow it, in mid-game."""
    tuning = stored_tuning_of(game)
    return tuning.without_contact() if game.contact == Game.Contact.NONE else tuning


def stored_tuning_of(game: Game) -> Tuning:
    """As the game was made. Each turn's sheets say whether contact was barred on that turn."""
    return _tuning(game.setting.tuning_id)


def games_with_ranks(games: QuerySet[Game]) -> set[int]:
    """The ids of those whose ratings are notoriety."""
    tunings = Setting.objects.filter(game__in=games.values("pk")).values_list("game", "tuning")
    return {game for game, digest in tunings if _tuning(digest).rules.ranks}


def drawing_of(game: Game) -> bytes:
    """The scenario's map.json."""
    return stored_drawing(game.setting.drawing_id)


def _keep(text: bytes, *, disposable: bool = False) -> str:
    digest = sha256(text).hexdigest()
    kept = Document.objects.filter(digest=digest)
    # The lock keeps it from being deleted before its new game is committed.
    if not (kept.select_for_update(no_key=True) if disposable else kept).exists():
        document = Document(digest=digest, data=zlib.compress(text), disposable=disposable)
        Document.objects.bulk_create([document], ignore_conflicts=True)
    return digest


def _read(digest: str) -> bytes:
    return unpack(Document.objects.get(digest=digest).data)


@lru_cache(KEPT_IN_MEMORY)
def stored_scenario(digest: str) -> Scenario:
    return msgspec.json.decode(_read(digest), type=Scenario)


@lru_cache(KEPT_IN_MEMORY)
def _tuning(digest: str) -> Tuning:
    return msgspec.json.decode(_read(digest), type=Tuning)


@lru_cache(KEPT_IN_MEMORY)
def stored_drawing(digest: str) -> bytes:
    return _read(digest)
