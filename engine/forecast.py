"""What a sheet is likely to do to the treasury, as far as its kingdom can tell."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import fsum

from engine.dry_run import Assumptions, dry_run
from engine.orders.diplomacy.treaties import NegotiatePeace, Tribute
from engine.orders.forces.marching_orders import crowded, is_massed
from engine.orders.sheet.context import SheetContext
from engine.orders.supposed_world import foretold_peace
from engine.orders.unknowns import unknowns
from engine.world.state.kingdom import Account
from engine.world.terms import KingdomCode, ProvinceId, Rating, Talents
from engine.world.treasury import rate_treasury


@dataclass(frozen=True)
class Forecast:
    """The treasury's expected change on one turn.

    It supposes that orders succeed and no battle is fought.
    """

    before: Talents
    lines: dict[Account, Talents]  # revenue is positive
    rating: Rating  # afterwards
    peace_years: int  # the length supposed for a peace: as foretold, or else the usual
    likely: Talents  # as `after`, but without tribute for treaties that will probably be refused
    # What a peace may leave, with the worst luck and the best; in a war season both are `after`.
    low: Talents
    high: Talents
    quartered: dict[ProvinceId, int]  # the troops whose encampment is charged in each province
    unknowns: tuple[str, ...]  # what it cannot know, in sentences

    @property
    def change(self) -> Talents:
        return sum(self.lines.values())

    @property
    def after(self) -> Talents:
        return self.before + self.change


def forecast(context: SheetContext) -> Forecast:
    """Forecast the open turn, with the orders that the context has accepted."""
    years = foretold_peace(context) or context.tuning.calendar.usual_peace(context.view.today.turn)
    code, usual = context.view.kingdom, Assumptions(peace_years=years)
    play = dry_run(context, usual)
    kingdom = play.world.kingdoms[code]
    totals: Counter[Account] = Counter()
    for entry in kingdom.ledger:
        totals[entry.account] += entry.amount
    # Tariffs are forecast under trade, as the View gives them.
    totals[Account.TRADE] += totals.pop(Account.TARIFFS, 0)
    ends = [_left(context, assumptions) for assumptions in _extremes(context)]
    refusals = _likely_refusals(context)
    land = sum(not context.scenario.lands[held.id].sea for held in play.provinces_of(code))
    return Forecast(
        before=context.view.treasury.talents,
        lines={account: totals[account] for account in Account if totals[account]},
        rating=rate_treasury(context.tuning, kingdom.treasury, land),
        peace_years=years,
        likely=_left(context, replace(usual, refusals=refusals)) if refusals else kingdom.treasury,
        low=min([kingdom.treasury, *ends]),
        high=max([kingdom.treasury, *ends]),
        quartered=play.quartered,
        unknowns=tuple(unknowns(context)),
    )


def needless_crowds(context: SheetContext, ahead: Forecast) -> dict[ProvinceId, str]:
    """A warning for each crowded camp that the turn will leave, unless it is massed for war."""
    found = {p: crowded(context, p, troops) for p, troops in ahead.quartered.items()}
    return {p: warning for p, warning in found.items() if warning and not is_massed(context, p)}


def _left(context: SheetContext, assumptions: Assumptions) -> Talents:
    return dry_run(context, assumptions).world.kingdoms[context.view.kingdom].treasury


def _extremes(context: SheetContext) -> Iterator[Assumptions]:
    """A long peace may be the worse, for a kingdom whose troops cost more than it earns."""
    if not context.view.today.peace:
        return
    worst, best = map(Rating, context.tuning.court.officer_ratings)
    courts = frozenset(tribute.kingdom for tribute in context.given(Tribute))
    foretold = foretold_peace(context)
    possible = context.tuning.calendar.peace_range(context.view.today.turn)
    for years in [foretold] if foretold else possible:
        yield Assumptions(peace_years=years, officers=worst, loyalty=0)
        yield Assumptions(peace_years=years, officers=best, loyalty=1, refusals=courts)


def _likely_refusals(context: SheetContext) -> frozenset[KingdomCode]:
    def chance_of_treaty(court: KingdomCode) -> float:
        envoys = (each for each in context.given(NegotiatePeace) if each.kingdom == court)
        return fsum(envoy.odds(context) or 0 for envoy in envoys)

    courts = (tribute.kingdom for tribute in context.given(Tribute))
    return frozenset(court for court in courts if chance_of_treaty(court) < 1 / 2)
