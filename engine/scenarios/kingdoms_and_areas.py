"""Builds kingdoms and areas from their files and the regions that they draw on."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from engine.scenarios.armies import army_id, garrison, listed_armies, with_local_armies
from engine.scenarios.conversion import slug
from engine.scenarios.faults import FileSpot, suggestion
from engine.scenarios.file_formats import AreaEntry, KingdomFile, Region
from engine.scenarios.traits import TraitCatalogue
from engine.scenarios.troops import TroopCatalogue, standard_types
from engine.world.scenario import Area, FirstCharacter, Land, Leanings, Names, Realm, TroopType
from engine.world.terms import Calling, KingdomCode, ProvinceId

_EVEN_LEANINGS = Leanings(callings=dict.fromkeys(Calling, 1))


def code(written: str) -> KingdomCode:
    return KingdomCode(unicodedata.normalize("NFKC", written).upper())


def _codes(written: Iterable[str]) -> tuple[KingdomCode, ...]:
    return tuple(map(code, written))


def _character(written: FirstCharacter) -> FirstCharacter:
    return replace(written, army=written.army and (army_id(written.army) or written.army))


class KingdomBuilder:
    """Holds what all kingdoms and areas share while each is built."""

    def __init__(
        self,
        lands: Mapping[ProvinceId, Land],
        regions: Mapping[str, Region],
        traits: TraitCatalogue,
        spot: FileSpot,
    ) -> None:
        self.homes: dict[KingdomCode, list[Land]] = {}
        for land in lands.values():
            self.homes.setdefault(land.home, []).append(land)
        self.traits, self.muster = traits, TroopCatalogue(traits)
        self.regions: dict[str, tuple[Region, list[TroopType]]] = {}
        for name, region in regions.items():
            if slug(name) in self.regions:
                (spot / name).fault("Two regions have this name. Rename one.")
            types = self.muster.enrol(region.troops, spot / name / "troops")
            people = self._people(region.traits, spot / name)
            self.regions.setdefault(slug(name), (replace(region, traits=people), types))

    def realm(self, file: KingdomFile, spot: FileSpot) -> Realm | None:
        own = self.muster.enrol(file.troops, spot / "troops")
        found = self._region(file.region, spot / "region")
        if found is None:
            return None
        region, shared = found
        types = sorted(own + shared, key=lambda kind: kind.imperial)
        armies = listed_armies(file.armies, types, spot / "armies")
        fields: dict[str, Any] = asdict(file) | {
            "code": code(file.code),
            "troop_types": tuple(kind.id for kind in types),
            "armies": with_local_armies(armies, self._home(file.code)),
            "court": tuple(map(_character, file.court)),
            "names": file.names or region.names or Names(male=(), female=()),
            "leanings": file.leanings or region.leanings or _EVEN_LEANINGS,
            "allies": _codes(file.allies),
            "temperament": replace(file.temperament, rivals=_codes(file.temperament.rivals)),
            "traits": tuple(dict.fromkeys((*region.traits, *self._people(file.traits, spot)))),
            "ways": tuple(way.value for way in file.ways),
        }
        del fields["region"], fields["troops"]
        return Realm(**fields)

    def area(self, entry: AreaEntry, spot: FileSpot) -> Area | None:
        found = self._region(entry.troop_list, spot / "troop_list")
        if found is None:
            return None
        types, home = found[1], self._home(entry.code)
        if entry.armies is None:
            armies = [garrison(land, types) for land in home]
        else:
            known = [*types, *standard_types().values()]
            armies = listed_armies(entry.armies, known, spot / "armies")
        return Area(
            code=code(entry.code),
            name=entry.name,
            adjective=entry.adjective,
            summary=entry.summary,
            traits=found[0].traits,
            armies=with_local_armies(armies, home),
        )

    def _people(self, written: tuple[str, ...], spot: FileSpot) -> tuple[str, ...]:
        return tuple(trait.name for trait in self.traits.of_people(written, spot / "traits"))

    def _home(self, written: str) -> list[Land]:
        return self.homes.get(code(written), [])

    def _region(self, name: str | None, spot: FileSpot) -> tuple[Region, list[TroopType]] | None:
        if name is None:
            return Region(), []
        if slug(name) not in self.regions:
            spot.fault(f'regions.toml has no region "{name}". {suggestion(name, self.regions)}')
        return self.regions.get(slug(name))
