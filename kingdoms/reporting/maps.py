"""Each world's land file with its address, and a game's maps, which are cached."""

from collections.abc import Iterable
from functools import cache, lru_cache

import msgspec
from django.urls import reverse
from msgspec.structs import replace

from engine.scenarios import HYBORIA, default_scenario, load_drawing
from engine.world.scenario import Scenario
from engine.world.terms import ProvinceId
from games.models import Game
from kingdoms.arms import without_arms
from kingdoms.atlas import LandFile, LandLink, Overlay, atlas, excerpt, labels_of
from kingdoms.page_cache import cached
from kingdoms.reporting.overlord_hues import hues_after
from kingdoms.storage.setting import KEPT_IN_MEMORY, stored_drawing, stored_scenario


def whole_map(game: Game, overlay: Overlay, *, bare: bool = False) -> str:
    land, overlay = land_of(game), _with_hues(game, overlay)
    sources = (land.address, _digests(game), overlay, bare)
    return cached("atlas", sources, lambda: atlas(land, overlay, bare=bare))


def labels_json(game: Game, overlay: Overlay) -> bytes:
    land, overlay = land_of(game), _with_hues(game, overlay)
    sources = (land.address, _digests(game), overlay)
    return cached("labels", sources, lambda: msgspec.json.encode(labels_of(land, overlay)))


def map_round(game: Game, provinces: Iterable[ProvinceId], overlay: Overlay) -> str:
    land, focus, overlay = land_of(game), tuple(provinces), _with_hues(game, overlay)
    sources = (land.address, _digests(game), focus, overlay)
    return cached("excerpt", sources, lambda: excerpt(land, focus, overlay))


def land_of(game: Game) -> LandLink:
    """Games in the shipped world share its address. Any other world is found through its game."""
    file = _own_land(*_digests(game))
    if file is None:
        return shipped_land()
    return LandLink(file, reverse("kingdoms:game_land", args=[game.pk, file.digest]))


@cache
def shipped_land() -> LandLink:
    file = LandFile(default_scenario(), load_drawing(HYBORIA))
    return LandLink(file, reverse("kingdoms:land", args=[file.digest]))


def drawn_land(scenario: Scenario, drawing: bytes) -> LandFile:
    """Of a world that no game has yet."""
    return _drawn_land(msgspec.json.encode(scenario), drawing)


@lru_cache(4)
def _drawn_land(scenario: bytes, drawing: bytes) -> LandFile:
    return LandFile(msgspec.json.decode(scenario, type=Scenario), drawing)


def _with_hues(game: Game, overlay: Overlay) -> Overlay:
    return replace(overlay, hues=hues_after(game, overlay.turn)) if overlay.overlords else overlay


def _digests(game: Game) -> tuple[str, str]:
    return game.setting.scenario_id, game.setting.drawing_id


@lru_cache(KEPT_IN_MEMORY)
def _own_land(scenario_digest: str, drawing_digest: str) -> LandFile | None:
    """None for the shipped world, whatever arms its kingdoms bear, since the land shows none."""
    scenario, drawing = stored_scenario(scenario_digest), stored_drawing(drawing_digest)
    shipped = drawing == load_drawing(HYBORIA)
    if shipped and without_arms(scenario) == without_arms(default_scenario()):
        return None
    return LandFile(scenario, drawing)
