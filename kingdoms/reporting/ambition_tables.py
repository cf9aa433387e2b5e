"""What the next rank and each claim to the crown ask for, and how much of it a kingdom has."""

from collections.abc import Sequence

from battles.narration.wording import capital
from engine.optional.crown.claims import claims_of, own_claims
from engine.optional.ranks.requirements import Asked, Requirement
from engine.view import View
from engine.world.ranks import Rank
from engine.world.state.ending import Claim
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning
from games.wording import say
from kingdoms.reporting.blocks import Cell, ReportTable, Value
from kingdoms.reporting.prose_writer import ProseWriter

ASKED = {
    Asked.VASSALS: "vassals",
    Asked.CASTLE: "class of main castle",
    Asked.TREASURY: "talents in the treasury",
    Asked.TROOPS: "troops",
    Asked.MAGIC: "level of magic",
    Asked.FAITH: "faith",
    Asked.GOLD_RAIDS: "raids that brought gold",
    Asked.SLAVE_RAIDS: "raids that brought slaves",
}
CLAIMS = {
    Claim.CASTLE: "By castle",
    Claim.FAITH: "By faith",
    Claim.POWER: "By power",
    Claim.RANK: "By rank",
    Claim.LAST_FREE: "As the last one free",
}


def lack_in_words(need: Requirement) -> str:
    """As it stands after "we need": "3 more vassals", "the rank of Duke"."""
    short = need.needs - need.has
    plural = "s" * (short != 1)
    match need.asked:
        case Asked.FREEDOM:
            return "freedom"
        case Asked.MOST_FAITHFUL:
            return "to be the most faithful"
        case Asked.WORTHY_RANK:
            return f"the rank of {list(Rank)[need.needs].label}"
        case Asked.RANK_OVER_ALL:
            return f"a rank above all others’ together ({need.has} against {need.needs - 1})"
        case Asked.CASTLE:
            return f"a main castle of class {need.needs}"
        case Asked.MAGIC:
            return f"magic of level {need.needs}"
        case Asked.FAITH:
            return f"a faith of {need.needs}"
        case Asked.TREASURY:
            return say(f"{short:,} more talent{plural}")
        case Asked.GOLD_RAIDS | Asked.SLAVE_RAIDS:
            booty = "gold" if need.asked is Asked.GOLD_RAIDS else "slaves"
            return f"{short} more raid{plural} for {booty}"
        case Asked.VASSALS | Asked.TROOPS:
            return f"{short} more {need.asked.label.removesuffix('s')}{plural}"


def lacks(needs: Sequence[Requirement]) -> list[str]:
    return [lack_in_words(each) for each in needs if not each.met]


def promotion_table(rank: Rank, needs: Sequence[Requirement], tuning: Tuning) -> ReportTable:
    rows: list[dict[str, Value]] = [
        {
            "It asks for": capital(say(ASKED[each.asked])),
            "Needed": each.needs,
            "We have": each.has,
            "Met": Cell("Yes", look="badge success") if each.met else Cell("Not yet", look="loss"),
        }
        for each in needs
    ]
    caption = f"The next rank: {rank.label}, with {tuning.ranks.table[rank].might}% more force"
    return ReportTable(caption, rows, snug=True)


def claims_table(writer: ProseWriter, view: View, tuning: Tuning) -> ReportTable:
    scenario = writer.scenario
    free = (k for k, realm in scenario.realms.items() if realm.playable and k not in view.overlords)
    claims = {code: claims_of(view, scenario, tuning, code) for code in free}
    rows: list[dict[str, Value]] = [
        {
            "Claim": CLAIMS[claim],
            "We still need": capital("; ".join(lacks(needs))) or "Nothing",
            "Nearest to it": _nearest(writer, {code: of[claim] for code, of in claims.items()}),
        }
        for claim, needs in own_claims(view, scenario, tuning).items()
    ]
    return ReportTable("The claims to the crown: any one wins", rows, stack=True)


def _nearest(writer: ProseWriter, needs: dict[KingdomCode, list[Requirement]]) -> Value:
    """The one free kingdom that has come furthest, and what it lacks. Nobody, in a tie."""
    come = {
        code: min(each.has / max(1, each.needs) for each in asked) for code, asked in needs.items()
    }
    leaders = [code for code, share in come.items() if share == max(come.values())]
    if len(leaders) != 1:
        return "Nobody leads"
    if (code := leaders[0]) == writer.reader:
        return Cell("We are", look="badge success")
    lacking = "; ".join(lacks(needs[code]))
    return Cell(writer.kingdom(code, capital=True), aside=lacking and f"needs {lacking}")
