"""The reports and dossiers that a letter can enclose, copied from the sender's own View."""

from engine.world.terms import CharacterId, KingdomCode, ProvinceId
from engine.world.text import fold
from games.letters.writing import Enclosure
from games.models import Seat
from games.wording import say
from kingdoms.reporting import search
from kingdoms.reporting.blocks import Part
from kingdoms.reporting.document import ReportDocument
from kingdoms.reporting.dossiers import Dossier, DossierBuilder
from kingdoms.reporting.names import people_known_to
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.stored import report_text
from kingdoms.reporting.text import as_text
from kingdoms.storage import report_turns, scenario_of, view_of
from kingdoms.storage.setting import in_words_of

HEADINGS = {"kingdom": "Kingdoms", "character": "Characters", "province": "Provinces"}


def enclosables_of(seat: Seat) -> list[tuple[str, list[tuple[str, str]]]]:
    """Under each heading, keys and their labels."""
    turns = reversed(report_turns(seat.game, seat.kingdom))
    groups = [("Reports", [(f"report:{turn}", _report_title(turn)) for turn in turns])]
    named = people_known_to(seat.game, seat.kingdom)
    entries = search.entries(scenario_of(seat.game), view_of(seat.game, seat.kingdom), named)
    by_name = sorted(entries, key=lambda entry: fold(entry.name))
    for kind, heading in HEADINGS.items():
        dossiers = [entry for entry in by_name if entry.dossier == kind]
        groups.append(
            (say(heading), [(f"{kind}:{e.key}", f"{e.name} ({e.key})") for e in dossiers])
        )
    return groups


def copy_enclosable(seat: Seat, key: str) -> Enclosure:
    """`key` is one of those that `enclosables_of` gave."""
    kind, _, subject = key.partition(":")
    if kind == "report":
        turn = int(subject)
        return Enclosure(_report_title(turn), report_text(seat.game, seat.kingdom, turn))
    view = view_of(seat.game, seat.kingdom)
    writer = ProseWriter(scenario_of(seat.game), view.kingdom, plain=True)
    with in_words_of(seat.game):
        dossier = _dossier(seat, DossierBuilder(writer, view), kind, subject)
    document = ReportDocument(
        title=dossier.name,
        dateline=f"{dossier.kind}, as known on turn {view.today.turn}",
        figures=dossier.facts,
        greeting=dossier.summary or "Copied from our files.",
        chancellor=f"The clerks of {seat.kingdom_name}",
        parts=[Part("known", "What we know", dossier.blocks)] if dossier.blocks else [],
    )
    return Enclosure(f"Dossier on {dossier.name}"[:200], as_text(document))


def _dossier(seat: Seat, builder: DossierBuilder, kind: str, subject: str) -> Dossier:
    if kind == "kingdom":
        return builder.kingdom(KingdomCode(subject))
    if kind == "province":
        return builder.province(ProvinceId(int(subject)))
    return builder.character(CharacterId(subject), people_known_to(seat.game, seat.kingdom))


def _report_title(turn: int) -> str:
    return f"Report of turn {turn}" if turn else "The first report"
