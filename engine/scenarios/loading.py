"""Loads a scenario folder, or reports what is wrong with it."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from engine.scenarios import file_formats
from engine.scenarios.checks.geography import check_geography
from engine.scenarios.checks.heading_and_adventures import check_adventures, check_heading
from engine.scenarios.checks.inspection import Inspection
from engine.scenarios.checks.kingdoms_and_areas import check_powers
from engine.scenarios.conversion import Form, convert
from engine.scenarios.faults import FileSpot, ScenarioError, by_file
from engine.scenarios.files import find, listing, read_data, read_text
from engine.scenarios.kingdoms_and_areas import KingdomBuilder, code
from engine.scenarios.limits import MOST_BORDERS, MOST_KINGDOMS, FolderQuota
from engine.scenarios.lore import read_creatures, read_recipes
from engine.scenarios.phrases import read_phrases
from engine.scenarios.tellings import read_tellings
from engine.scenarios.traits import TraitCatalogue
from engine.scenarios.tuning import read_tuning
from engine.scenarios.words import read_words
from engine.world.scenario import Area, Land, Realm, Scenario
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.text import nearest
from engine.world.tuning import Tuning

NameOrFolder = str | Path

_ENGINE = Path(__file__).resolve().parents[1]
# A wheel carries the worlds inside the package; a checkout has them beside it.
SHIPPED = _ENGINE / "worlds" if (_ENGINE / "worlds").is_dir() else _ENGINE.parent / "scenarios"
HYBORIA = SHIPPED / "hyboria"
_FILES = (
    *("scenario.toml", "provinces.toml", "map.json"),
    *("regions.toml", "areas.toml", "routes.toml", "adventures.toml"),  # these may be left out
)
_FILES_OF_FORMAT_2 = (  # so may these
    *("tuning.toml", "traits.toml", "lore.toml"),
    *("words.toml", "tellings.toml", "phrases.toml"),
)
_FORMATS = [str(number) for number in range(1, file_formats.FORMAT + 1)]


@cache
def default_scenario() -> Scenario:
    return load_scenario(HYBORIA)


def world_names() -> list[str]:
    """The worlds that ship."""
    return sorted(path.parent.name for path in SHIPPED.glob("*/scenario.toml"))


def scenario_folder(given: NameOrFolder) -> Path:
    """The folder that a path or a world's name means. A scenario of the user's own comes first."""
    folder, name = Path(given), str(given).lower()
    if name in world_names() and not find(folder, "scenario.toml").exists():
        return SHIPPED / name
    return folder


def open_scenario(given: NameOrFolder) -> Scenario:
    """As `load_scenario`, but it also takes a world's name, and reads Hyboria only once."""
    folder = scenario_folder(given)
    return default_scenario() if folder == HYBORIA else load_scenario(folder)


def load_drawing(folder: Path) -> bytes:
    """The folder's map.json, in UTF-8."""
    return _text_of(folder, "map.json").encode()


def load_customs(folder: Path) -> dict[str, str]:
    """The text of each of its files that says how a world is played and told, on any map."""
    present = (name for name in _FILES_OF_FORMAT_2 if find(folder, name).exists())
    return {name: _text_of(folder, name) for name in present}


def _text_of(folder: Path, file: str) -> str:
    spot = FileSpot([], file)
    text = read_text(find(folder, file), spot, FolderQuota())
    if text is None:
        raise ScenarioError(spot.faults)
    return text


def load_scenario(folder: Path) -> Scenario:
    """The scenario in a folder. Raises ScenarioError, with the faults found, if it has any."""
    whole = FileSpot([], str(folder))
    try:
        if not folder.is_dir():
            whole.stop(
                "This is not a folder. Give the folder that holds scenario.toml, "
                f"or the name of a world: {', '.join(world_names())}."
            )
        reader = _FolderReader(folder)
        scenario = reader.scenario()
    except OSError as error:
        whole.stop(f"The folder cannot be read: {error.strerror}.")
    if scenario is None or reader.root.faults:
        raise ScenarioError(by_file(reader.root.faults))
    return scenario


class _FolderReader:
    """Reads every file, and checks as much of the world as the readable ones describe."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.root = FileSpot([])
        self.quota = FolderQuota()
        self.kingdom_paths = listing(find(folder, "kingdoms"), self.root.in_file("kingdoms"))
        self.spots: dict[KingdomCode, FileSpot] = {}  # of every kingdom and area, readable or not

    def scenario(self) -> Scenario | None:
        head = self._read("scenario.toml", file_formats.ScenarioFile)
        self._check_file_names(head.format if head else file_formats.FORMAT)
        tuning = self._tuning()
        words = read_words(*self._table("words.toml"))
        tellings = read_tellings(*self._table("tellings.toml"))
        phrases = read_phrases(*self._table("phrases.toml"))
        lands = self._lands()
        regions = self._optional("regions.toml", file_formats.RegionsFile)
        areas = self._optional("areas.toml", file_formats.AreasFile)
        routes = self._optional("routes.toml", file_formats.RoutesFile)
        adventures = self._optional("adventures.toml", file_formats.AdventuresFile)
        traits = TraitCatalogue(
            self._optional("traits.toml", file_formats.TraitsFile), self.root.in_file("traits.toml")
        )
        lore = self._optional("lore.toml", file_formats.LoreFile) or file_formats.LoreFile()
        in_lore = self.root.in_file("lore.toml")
        kingdoms = self._kingdom_files()
        if head is None or lands is None or regions is None or areas is None:
            return None
        builder = KingdomBuilder(
            lands, regions.regions, traits, self.root.in_file("regions.toml") / "regions"
        )
        scenario = Scenario(
            name=head.name,
            description=head.description,
            recommended=code(head.recommended),
            first_year=head.first_year,
            wanderer=head.wanderer,
            lands=lands,
            realms=self._realms(kingdoms, builder),
            areas=self._areas(areas, builder),
            creatures=read_creatures(lore.creatures, builder.muster, in_lore / "creatures"),
            recipes=read_recipes(lore.artefacts, in_lore / "artefacts"),
            troop_types=builder.muster.types,
            routes=routes.routes if routes else (),
            adventures=adventures.adventures if adventures else (),
            tuning=tuning,
            traits=traits.by_name,
            words=words,
            tellings=tellings,
            phrases=phrases,
        )
        inspection = Inspection(scenario, self.root, self.spots, builder.muster.spots)
        for check in (check_heading, check_geography, check_powers, check_adventures):
            check(inspection)
        return scenario

    def _check_file_names(self, given_format: int) -> None:
        """A misnamed file would otherwise be called missing, or left out in silence."""
        known = _FILES if given_format == 1 else (*_FILES, *_FILES_OF_FORMAT_2)
        for path in listing(self.folder, self.root):
            if given_format == 1 and path.name.lower() in _FILES_OF_FORMAT_2:
                spot = self.root.in_file("scenario.toml") / "format"
                spot.fault(f"Format 1 has no {path.name}. Write format = 2.")
            near = nearest(path.name, known, likeness=80)
            if near and not find(self.folder, near).exists():
                self.root.in_file(path.name).fault(f"Nothing reads this file. Call it {near}.")
        for path in self._kingdom_paths(".toml.txt"):
            spot = self.root.in_file(f"kingdoms/{path.name}")
            spot.fault(f"Nothing reads this file. Call it {path.stem}.")

    def _kingdom_paths(self, ending: str) -> list[Path]:
        return [path for path in self.kingdom_paths if path.name.lower().endswith(ending)]

    def _read(self, file: str, form: type[Form], path: Path | None = None) -> Form | None:
        spot = self.root.in_file(file)
        data = read_data(path or find(self.folder, file), spot, self.quota)
        if data is None:
            return None
        if (
            "format" in form.__struct_fields__
            and isinstance(data, dict)
            and str(data.get("format", 1)).removesuffix(".0") not in _FORMATS
        ):
            (spot / "format").fault(
                f"This version of Hyboria reads only formats {' and '.join(_FORMATS)}."
            )
            return None
        return convert(data, form, spot)

    def _optional(self, file: str, form: type[Form]) -> Form | None:
        return self._read(file, form) if find(self.folder, file).exists() else form()

    def _tuning(self) -> Tuning:
        path, spot = find(self.folder, "tuning.toml"), self.root.in_file("tuning.toml")
        data = read_data(path, spot, self.quota) if path.exists() else None
        return Tuning() if data is None else read_tuning(data, spot)

    def _table(self, file: str) -> tuple[object, FileSpot]:
        """What an optional file holds; an empty table if it is missing or cannot be read."""
        path, spot = find(self.folder, file), self.root.in_file(file)
        return (path.exists() and read_data(path, spot, self.quota)) or {}, spot

    def _lands(self) -> dict[ProvinceId, Land] | None:
        listed = self._read("provinces.toml", file_formats.ProvincesFile)
        drawn = self._read("map.json", file_formats.MapFile)
        if listed is None or drawn is None:
            return None
        if sum(map(len, drawn.neighbours.values())) > 2 * MOST_BORDERS:
            spot = self.root.in_file("map.json") / "neighbours"
            spot.stop(f"The map has over {MOST_BORDERS:,} borders. Remove some.")
        shafts: dict[ProvinceId, list[ProvinceId]] = {entry.id: [] for entry in listed.provinces}
        for entry in listed.provinces:
            for above in filter(shafts.__contains__, entry.beneath):
                shafts[entry.id].append(above)
                shafts[above].append(entry.id)
        lands: dict[ProvinceId, Land] = {}
        for entry in sorted(listed.provinces, key=lambda entry: entry.id):
            if entry.id in lands:
                spot = (self.root.in_file("provinces.toml") / "provinces").item(entry.id) / "id"
                spot.fault(f"{lands[entry.id].name} and {entry.name} share it. Renumber one.")
                continue
            beside = drawn.neighbours.get(entry.id, ())
            neighbours = tuple(sorted({*beside, *shafts[entry.id]}))
            fields: dict[str, Any] = asdict(entry) | {
                "home": code(entry.home),
                "neighbours": neighbours,
            }
            lands[entry.id] = Land(**fields)
        for stray in sorted(drawn.neighbours.keys() - lands.keys()):
            spot = self.root.in_file("map.json") / "neighbours" / str(stray)
            spot.fault(f"There is no province {stray}. Add it to provinces.toml, or remove it.")
        return lands

    def _kingdom_files(self) -> dict[KingdomCode, file_formats.KingdomFile]:
        files = {}
        paths = self._kingdom_paths(".toml")
        if len(paths) > MOST_KINGDOMS:
            self.root.in_file("kingdoms").stop(
                f"There are {len(paths):,} kingdoms. The most is {MOST_KINGDOMS}."
            )
        for path in paths:
            kingdom, spot = code(path.stem), self.root.in_file(f"kingdoms/{path.name}")
            if not self._claim(kingdom, spot):
                continue
            file = self._read(spot.file, file_formats.KingdomFile, path)
            if file and code(file.code) != kingdom:
                (spot / "code").fault(
                    f'A kingdom\'s file is named for its code. Write "{kingdom}" here, '
                    f"or rename the file {code(file.code)}.toml."
                )
            elif file:
                files[kingdom] = file
        if not self.spots:
            self.root.in_file("kingdoms").fault("Add a file for each kingdom, named CODE.toml.")
        return files

    def _claim(self, power: KingdomCode, spot: FileSpot) -> bool:
        first = self.spots.setdefault(power, spot)
        if first is not spot:
            (spot / "code").fault(f"{power} is already used in {first.file}. Choose another code.")
        return first is spot

    def _realms(
        self, files: dict[KingdomCode, file_formats.KingdomFile], builder: KingdomBuilder
    ) -> dict[KingdomCode, Realm]:
        realms = (builder.realm(files[kingdom], self.spots[kingdom]) for kingdom in sorted(files))
        return {realm.code: realm for realm in realms if realm}

    def _areas(
        self, file: file_formats.AreasFile, builder: KingdomBuilder
    ) -> dict[KingdomCode, Area]:
        areas = {}
        for entry in sorted(file.areas, key=lambda entry: code(entry.code)):
            spot = (self.root.in_file("areas.toml") / "areas").item(entry.code)
            if self._claim(code(entry.code), spot) and (area := builder.area(entry, spot)):
                areas[area.code] = area
        return areas
