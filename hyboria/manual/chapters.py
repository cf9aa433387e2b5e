"""Which chapters there are, and their Markdown."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from games.wording import say
from hyboria import environment
from hyboria.manual.editions import Edition

DOCS = environment.ASSETS / "docs"
FRONT_PAGE = "index"
# Pages of docs/ that are for players too.
BORROWED = ("written-orders", "api")
# A chapter that is not named here comes last.
READING_ORDER = (
    "start",
    "report",
    "table",
    "sheet",
    "victory",
    "economy",
    "characters",
    "missions",
    "magic",
    "diplomacy",
    "offers",
    "teams",
    "armies",
    "war",
    "battles",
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
        return say(self.source.partition("\n")[0].lstrip("# "))

    @property
    def url(self) -> str:
        if self.slug == FRONT_PAGE:
            return self.edition.url("index")
        return self.edition.url("chapter", self.slug)


def front_page(edition: Edition) -> ManualChapter:
    return ManualChapter(FRONT_PAGE, *_read(DOCS / "manual" / f"{FRONT_PAGE}.md"), edition)


def chapters(edition: Edition) -> dict[str, ManualChapter]:
    return {slug: ManualChapter(slug, *_read(path), edition) for slug, path in _paths().items()}


@cache
def _paths() -> dict[str, Path]:
    paths = [*(DOCS / "manual").glob("*.md"), *(DOCS / f"{slug}.md" for slug in BORROWED)]
    found = {path.stem: path for path in paths if path.stem != FRONT_PAGE}
    slugs = dict.fromkeys([*READING_ORDER, *sorted(found)])
    return {slug: found[slug] for slug in slugs if slug in found}


@cache
def _read(path: Path) -> tuple[Path, str]:
    return path.resolve(), path.read_text(encoding="utf-8")
