"""A game's maps, remembered: drawing one is the slowest part of its page."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from games.models import Game
from kingdoms.atlas import Overlay, atlas, excerpt
from kingdoms.rules.terms import ProvinceId
from kingdoms.storage import drawing_of, scenario_of


@dataclass(frozen=True)
class _Subject:
    """Two are equal when all that a map is drawn from is equal, so none can go stale or astray."""

    content: tuple[str, str, bytes]
    game: Game = field(compare=False)
    overlay: Overlay = field(compare=False)

    @classmethod
    def of(cls, game: Game, overlay: Overlay) -> "_Subject":
        encoded = msgspec.json.encode(overlay)
        return cls((game.setting.scenario_id, game.setting.drawing_id, encoded), game, overlay)


def whole_map(game: Game, overlay: Overlay) -> str:
    return _whole(_Subject.of(game, overlay))


def map_round(game: Game, provinces: Iterable[ProvinceId], overlay: Overlay) -> str:
    return _round(_Subject.of(game, overlay), tuple(provinces))


@lru_cache(maxsize=16)  # a megabyte or two each
def _whole(subject: _Subject) -> str:
    return atlas(scenario_of(subject.game), drawing_of(subject.game), subject.overlay)


@lru_cache(maxsize=128)
def _round(subject: _Subject, provinces: tuple[ProvinceId, ...]) -> str:
    return excerpt(scenario_of(subject.game), drawing_of(subject.game), provinces, subject.overlay)
