"""Which chapters there are, and their Markdown."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine.world.tuning.rules import OptionalRule
from games.wording import say
from hyboria import environment
from hyboria.manual.conditions import as_it_applies
from hyboria.manual.editions import Edition

DOCS = environment.ASSETS / "docs"
FRONT_PAGE = "index"
# Pages of docs/ that are for players too.
BORROWED = ("written-orders", "api")
# Only a world with one of these rules has the chapter.
CROWN = "crown"
CROWN_RULES = (
    OptionalRule.VASSALS,
    OptionalRule.CASTLES,
    OptionalRule.FAITH,
    OptionalRule.BOOTY,
    OptionalRule.BOUNTIES,
    OptionalRule.DRAGON,
    OptionalRule.BLACK_MAGIC,
)
# The chapters that a game has only with one of these rules
CHAPTER_RULES: dict[str, tuple[OptionalRule, ...]] = {
    CROWN: CROWN_RULES,
    "moros": (OptionalRule.UNDER_DARK,),
    "building": (OptionalRule.BUILDING,),
    "deep-and-dark": (OptionalRule.UNDER_DARK, OptionalRule.NIGHT),
    "heroes": (OptionalRule.TEACHING, OptionalRule.SUMMONING, OptionalRule.FORGING),
}
# A chapter that is not named here comes last.
READING_ORDER = (
    "start",
    CROWN,
    "moros",
    "report",
    "table",
    "sheet",
    "victory",
    "economy",
    "building",
    "characters",
    "missions",
    "magic",
    "heroes",
    "diplomacy",
    "offers",
    "teams",
    "armies",
    "war",
    "battles",
    "deep-and-dark",
    "games",
    "votes",
    "letters",
    "keeping-up",
    "profiles",
    "orders",
    "tables",
    "glossary",
    *BORROWED,
)


@dataclass(frozen=True)
class ManualChapter:
    slug: str
    path: Path
    source: str
    edition: Edition

    @property
    def title(self) -> str:
        return say(as_it_applies(self.source.partition("\n")[0], self.edition.tuning).lstrip("# "))

    @property
    def url(self) -> str:
        if self.slug == FRONT_PAGE:
            return self.edition.url("index")
        return self.edition.url("chapter", self.slug)


def front_page(edition: Edition) -> ManualChapter:
    return ManualChapter(FRONT_PAGE, *_read(DOCS / "manual" / f"{FRONT_PAGE}.md"), edition)


def chapters(edition: Edition) -> dict[str, ManualChapter]:
    allow = edition.tuning.rules.allow
    lacking = {slug for slug, rules in CHAPTER_RULES.items() if not any(map(allow, rules))}
    paths = {slug: path for slug, path in _paths().items() if slug not in lacking}
    return {slug: ManualChapter(slug, *_read(path), edition) for slug, path in paths.items()}


@cache
def _paths() -> dict[str, Path]:
    paths = [*(DOCS / "manual").glob("*.md"), *(DOCS / f"{slug}.md" for slug in BORROWED)]
    found = {path.stem: path for path in paths if path.stem != FRONT_PAGE}
    slugs = dict.fromkeys([*READING_ORDER, *sorted(found)])
    return {slug: found[slug] for slug in slugs if slug in found}


@cache
def _read(path: Path) -> tuple[Path, str]:
    return path.resolve(), path.read_text(encoding="utf-8")
