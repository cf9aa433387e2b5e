"""The published standings, in a report, on their own page and in a dossier."""

from battles.narration.wording import nth
from engine.view import View
from engine.view.published import PublishedPlace, PublishedStandings
from engine.world.terms import KingdomCode
from kingdoms.reporting.blocks import Cell, ReportTable, Value
from kingdoms.reporting.notoriety import standing_columns
from kingdoms.reporting.prose_writer import ProseWriter


def standings_table(
    writer: ProseWriter, table: PublishedStandings, view: View | None = None
) -> ReportTable:
    """A View of the same turn adds the ranks, in a game that has them."""
    rows: list[dict[str, Value]] = [
        {
            "Place": Cell(str(place), place, aside=_remark(place, each, writer.reader)),
            **standing_columns(writer, view, each.kingdom, each.rating, each.provinces),
        }
        for place, each in enumerate(table.places, 1)
    ]
    since = f", with rises and falls since turn {table.since}" if table.since else ""
    own_row = table.place_of(writer.reader) if writer.reader else None
    return ReportTable(f"After turn {table.turn}{since}", rows, snug=True, own_row=own_row)


def _remark(place: int, row: PublishedPlace, reader: KingdomCode | None) -> str:
    risen = (row.was or place) - place
    move = f"{'up' if risen > 0 else 'down'} {abs(risen)}" if risen else ""
    return ", ".join(filter(None, ("ours" if row.kingdom == reader else "", move)))


def place_of(table: PublishedStandings, kingdom: KingdomCode) -> dict[str, object]:
    """The values of the passage `place`."""
    place = table.place_of(kingdom)
    if place is None:
        return {"place": 0}
    own, rival = table.places[place - 1], table.places[1:2] if place == 1 else table.places[:1]
    return {
        "place": place,
        "placed": nth(place),
        "among": len(table.places),
        "was": own.was and nth(own.was),
        "rose": place < (own.was or place),
        "fell": place > (own.was or place),
        "since": table.since,
        "gap": abs(own.rating - rival[0].rating) if rival else 0,
    }


def dossier_facts(view: View, kingdom: KingdomCode) -> dict[str, Value]:
    table, score = view.standing.published, "notoriety" if view.renown else "rating"
    if table is None or (place := table.place_of(kingdom)) is None:
        return {}
    row = table.places[place - 1]
    before = f"; {nth(row.was)} on turn {table.since}" if row.was else ""
    text = f"{nth(place)} of {len(table.places)}, with a {score} of {row.rating}"
    return {"In the standings": Cell(text.capitalize(), aside=f"turn {table.turn}{before}")}
