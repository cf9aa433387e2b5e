"""What all the world knows of a kingdom where there are ranks: its rank, bonds and castle."""

from dataclasses import replace

from battles.narration.wording import capital
from engine.view import View
from engine.world.scenario import Scenario
from engine.world.state.vassals import vassals_of
from engine.world.terms import KingdomCode
from games.wording import say
from kingdoms.narration import talents
from kingdoms.reporting.bare_names import numbered
from kingdoms.reporting.blocks import Cell, Value
from kingdoms.reporting.prose_writer import ProseWriter


def score_name(scenario: Scenario) -> str:
    """Of the number by which kingdoms are placed."""
    return "Notoriety" if scenario.tuning.rules.ranks else "Rating"


def main_castle(scenario: Scenario, view: View, code: KingdomCode) -> int:
    """Its class; 0 in a game without castles."""
    return view.castles.get(view.capitals.get(code, scenario.realms[code].capital), 0)


def standing_columns(
    writer: ProseWriter, view: View | None, code: KingdomCode, rating: int, provinces: int
) -> dict[str, Value]:
    """What follows a kingdom's place in a table of standings."""
    name = writer.power(code, arms=True)
    if view is None or code not in view.renown:
        return {say("Kingdom"): name, "Rating": rating, "Provinces": provinces}
    rank, vassals = view.renown[code].rank, vassals_of(view.overlords, code)
    bond = numbered(len(vassals), "vassal") if vassals else ""
    if overlord := view.overlords.get(code):
        bond = f"under {writer.scenario.power(overlord).name}"
    castle = main_castle(writer.scenario, view, code)
    return {
        say("Kingdom"): replace(name, aside=bond),
        "Notoriety": rating,
        "Rank": Cell(rank.label, rank.number, aside=f"castle {castle}" if castle else ""),
    }


def public_facts(writer: ProseWriter, view: View, code: KingdomCode) -> dict[str, Value]:
    """For its dossier. Those that its game's rules do not have are empty."""
    renown, overlord = view.renown.get(code), view.overlords.get(code)
    castle, bounty = main_castle(writer.scenario, view, code), view.bounties.get(code)
    temple = view.temple
    repute = {
        "the most faithful": temple.holiest,
        "second in faith": temple.second,
        "the least faithful": temple.least,
        "under the ban": temple.banned,
        "holds the dragon banner": temple.banner,
    }
    return {
        "Rank": renown.rank.label if renown else "",
        "Overlord": writer.kingdom(overlord, capital=True) if overlord else "",
        "Vassals": writer.kingdoms(vassals_of(view.overlords, code)),
        "Castle": f"Class {castle}" if castle else "",
        "At the temple": capital("; ".join(words for words, who in repute.items() if who == code)),
        say("Price on its monarch’s head"): talents(bounty) if bounty else "",
    }
