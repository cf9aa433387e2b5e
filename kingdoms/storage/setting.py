"""Each game's scenario, drawing and tuning, decoded once a process."""

import zlib
from functools import lru_cache
from hashlib import sha256

import msgspec

from engine.world.scenario import Scenario
from engine.world.tuning import Tuning
from engine.world.words import USUAL_WORDS, Words
from games.models import Game
from kingdoms.models import Document, Setting
from kingdoms.storage.packing import unpack

KEPT_IN_MEMORY = 16


def save_setting(game: Game, scenario: Scenario, drawing: bytes, tuning: Tuning) -> None:
    Setting.objects.create(
        game=game,
        scenario_id=_keep(msgspec.json.encode(scenario)),
        drawing_id=_keep(drawing),
        tuning_id=_keep(msgspec.json.encode(tuning)),
    )


def scenario_of(game: Game) -> Scenario:
    return stored_scenario(game.setting.scenario_id)


def words_of_game(game_id: int) -> Words:
    """The usual ones, if there is no such game."""
    digest = Setting.objects.filter(game=game_id).values_list("scenario", flat=True).first()
    return stored_scenario(digest).words if digest else USUAL_WORDS


def tuning_of(game: Game) -> Tuning:
    """The rules as they stand today. The GM may bar contact, or allow it, in mid-game."""
    tuning = stored_tuning_of(game)
    return tuning.without_contact() if game.contact == Game.Contact.NONE else tuning


def stored_tuning_of(game: Game) -> Tuning:
    """As the game was made. Each turn's sheets say whether contact was barred on that turn."""
    return _tuning(game.setting.tuning_id)


def drawing_of(game: Game) -> bytes:
    """The scenario's map.json."""
    return stored_drawing(game.setting.drawing_id)


def _keep(text: bytes) -> str:
    digest = sha256(text).hexdigest()
    if not Document.objects.filter(digest=digest).exists():
        document = Document(digest=digest, data=zlib.compress(text))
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
