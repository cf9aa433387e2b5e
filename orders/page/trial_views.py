"""Views for the battle form: the commander's proposal, and "Try it"."""

import secrets
from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.review import fault_in_words
from engine.orders.war.forms import BattleOrders
from engine.view.wars import WaitingBattle
from engine.war import trial_plan
from engine.world.army_facts import tally
from engine.world.dice import Dice
from engine.world.terms import ProvinceId
from games.access import seat_or_404
from games.accounts.limits import Limit
from kingdoms.storage import scenario_of, tuning_of, view_of
from orders.page.form_values import read_values, typed_in, typed_of

TRIALS = Limit("trials of a battle plan", 30, timedelta(minutes=10))
RUNS = 100


@require_GET
@never_cache
@login_required
def proposal(request: HttpRequest, game_id: int, province: int) -> HttpResponse:
    """The commander's own plan, as the battle form would post it."""
    context, battle = _waiting(request, game_id, ProvinceId(province))
    return JsonResponse(typed_of(trial_plan.proposal(context, battle)))


@require_POST
@login_required
def try_plan(request: HttpRequest, game_id: int, province: int) -> HttpResponse:
    context, battle = _waiting(request, game_id, ProvinceId(province))
    typed = typed_in(request.POST, *BattleOrders.clauses)
    values, problems = read_values(context, BattleOrders, typed)
    form = BattleOrders(province=battle.province, **values)
    problem = problems[0] if problems else fault_in_words(context, form)
    if not problem and not TRIALS.allows(request):
        problem = TRIALS.message
    if problem:
        return render(request, "orders/trial.html", {"problem": problem})
    prospect, typical = trial_plan.try_plan_with_example(
        context, form, RUNS, Dice(secrets.token_hex())
    )
    types = context.scenario.troop_types
    armies = {
        side: [(types[key], count) for key, count in troops.items() if count]
        for side, troops in (("ours", tally(battle.troops)), ("theirs", battle.estimate))
    }
    shown = {"prospect": prospect, "typical": typical, "battle": battle, "context": context}
    return render(request, "orders/trial.html", shown | armies)


def _waiting(
    request: HttpRequest, game_id: int, province: ProvinceId
) -> tuple[SheetContext, WaitingBattle]:
    seat = seat_or_404(request, game_id)
    view = view_of(seat.game, seat.kingdom)
    if province not in view.wars.battles:
        raise Http404("You have no set piece to fight there.")
    return SheetContext(view, scenario_of(seat.game), tuning_of(seat.game)), view.wars.battles[
        province
    ]
