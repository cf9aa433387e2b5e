"""Which world and tuning the manual tells of: those of a world on the list, or one game's."""

from dataclasses import dataclass, field, replace
from hashlib import sha256

import msgspec
from django.urls import reverse

from engine.scenarios import default_scenario
from engine.world.scenario import Scenario
from engine.world.tuning import Tuning
from kingdoms.worlds import ListedWorld


@dataclass(frozen=True)
class Edition:
    """The manual for one world and tuning. Editions that would read differently are never equal."""

    tuning: Tuning = field(compare=False)
    game_id: int | None = None  # with one, its pages are under that game's address
    world: Scenario | None = field(default=None, compare=False)  # None is Hyboria
    prefix: str = ""  # of a listed world's addresses
    _digest: bytes = field(init=False, repr=False)  # for caches, since neither struct has a hash

    def __post_init__(self) -> None:
        if self.world is not None and self.world == default_scenario():
            object.__setattr__(self, "world", None)
        sources = msgspec.json.encode((self.tuning, self.world))
        object.__setattr__(self, "_digest", sha256(sources).digest())

    @property
    def scenario(self) -> Scenario:
        return self.world or default_scenario()

    @property
    def of_any_game(self) -> "Edition":
        """It differs only in its links, so like games can share what is made of it."""
        return replace(self, game_id=None)

    def url(self, page: str, *args: str) -> str:
        whose = [self.game_id] if self.game_id else []
        return self.prefix + reverse(f"manual:{page}", args=[*whose, *args])


def edition_of(world: ListedWorld) -> Edition:
    return Edition(world.scenario.tuning, world=world.scenario, prefix=world.prefix)


SHIPPED = Edition(Tuning())
