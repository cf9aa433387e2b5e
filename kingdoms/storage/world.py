"""Loading a World from its tables and saving it by upsert, with no query per row."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from engine.world.state.world import World
from engine.world.terms import Ability, kingdom_of
from games.models import Game
from kingdoms import models

Plain = dict[str, Any]

ABILITIES = tuple(ability.value for ability in Ability)
NONE_IF_BLANK = ("ruler", "army")


@dataclass(frozen=True)
class RowMapping:
    """How one kind of struct lies in its table."""

    model: Any
    key: tuple[str, ...]  # the columns that tell a game's rows apart
    structs: Callable[[World], Iterable[Struct]]
    id_column: str = ""  # where the struct's `id` goes, since a row has its own

    @cached_property
    def columns(self) -> list[str]:
        fields = self.model._meta.concrete_fields
        return [field.name for field in fields if field.name not in ("id", "game")]

    def by_key(self, world: World) -> dict[tuple[Any, ...], Struct]:
        names = ["id" if column == self.id_column else column for column in self.key]
        return {tuple(getattr(each, name) for name in names): each for each in self.structs(world)}

    def to_row(self, struct: Struct) -> Plain:
        rest: Plain = msgspec.to_builtins(asdict(struct), str_keys=True)
        if self.id_column:
            rest[self.id_column] = rest.pop("id")
        if self.model is models.Character:
            rest |= rest.pop("abilities")
        row = {column: rest.pop(column) for column in self.columns if column != "rest"}
        blanks = {name: "" for name in NONE_IF_BLANK if name in row and row[name] is None}
        return row | blanks | {"rest": rest}

    def from_row(self, row: Plain) -> Plain:
        plain: Plain = row.pop("rest") | row
        if self.id_column:
            plain["id"] = plain.pop(self.id_column)
        if self.model is models.Character:
            plain["abilities"] = {name: plain.pop(name) for name in ABILITIES}
        return plain | {name: None for name in NONE_IF_BLANK if row.get(name) == ""}


KINGDOMS = RowMapping(models.Kingdom, ("code",), lambda world: world.kingdoms.values())
PROVINCES = RowMapping(
    models.Province, ("number",), lambda world: world.provinces.values(), "number"
)
CHARACTERS = RowMapping(models.Character, ("code",), World.characters, "code")
ARMIES = RowMapping(models.Army, ("kingdom", "code"), World.all_armies, "code")


def load_world(game: Game, edited: models.WorldRow | None = None) -> World:
    """The game's World, or what it would be if an `edited` row were saved."""
    plain = models.WorldState.objects.get(game=game).rest
    plain["kingdoms"] = {each["code"]: each for each in _read(KINGDOMS, game, edited)}
    plain["provinces"] = {str(each["id"]): each for each in _read(PROVINCES, game, edited)}
    for character in _read(CHARACTERS, game, edited):
        plain["courts"][kingdom_of(character["id"])][character["id"]] = character
    for army in _read(ARMIES, game, edited):
        plain["armies"][army["kingdom"]][army["id"]] = army
    return msgspec.convert(plain, World, str_keys=True).put_in_order()


def save_world(game: Game, world: World, stored: World | None = None) -> None:
    """Make the tables hold `world`. Rows that are the same in the `stored` world are left alone."""
    hollow = msgspec.structs.replace(
        world,
        kingdoms={},
        provinces={},
        courts={code: {} for code in world.courts},
        armies={code: {} for code in world.armies},
    )
    rest = msgspec.to_builtins(hollow, str_keys=True)
    models.WorldState.objects.update_or_create(game=game, defaults={"rest": rest})
    for table in (KINGDOMS, PROVINCES, CHARACTERS, ARMIES):
        _write(table, game, table.by_key(world), table.by_key(stored) if stored else {})


def _read(table: RowMapping, game: Game, edited: models.WorldRow | None) -> list[Plain]:
    rows = table.model.objects.filter(game=game).values(*table.columns)
    if edited is not None and isinstance(edited, table.model):
        own = {column: getattr(edited, column) for column in table.columns}
        rows = [*rows.exclude(pk=edited.pk), own]
    return [table.from_row(row) for row in rows]


def _write(
    table: RowMapping, game: Game, structs: dict[Any, Struct], stored: dict[Any, Struct]
) -> None:
    rows = table.model.objects.filter(game=game)
    gone = [pk for pk, *key in rows.values_list("pk", *table.key) if tuple(key) not in structs]
    rows.filter(pk__in=gone).delete()
    changed = (struct for key, struct in structs.items() if struct != stored.get(key))
    table.model.objects.bulk_create(
        [table.model(game_id=game.pk, **table.to_row(struct)) for struct in changed],
        update_conflicts=True,
        unique_fields=["game", *table.key],
        update_fields=[column for column in table.columns if column not in table.key],
    )
