"""The battle sandbox, open to all: the odds between any two armies, and one battle replayed."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.views.sandbox_form import SIDES, SandboxForm
from engine.combat.trial import ATTACKER
from engine.scenarios import default_scenario
from engine.world.scenario import Scenario, TroopType
from engine.world.terms import LossAcceptance, TroopClass
from engine.world.tuning import Tuning
from games.accounts.limits import Limit
from games.models import Game

BATTLES = Limit("battles in the sandbox", 20, timedelta(minutes=1))
_RUNS = 200
_TROOPS_A_PAGE = 8000  # over all runs, so that great armies take no longer than small ones
_SEED = "sandbox"
_DEFAULTS = {f"{side}_losses": LossAcceptance.STANDARD.value for side in SIDES}
_EXAMPLE = {
    "attacker": "4 heavy cavalry, 6 medium infantry, 4 archers",
    "defender": "6 pikemen, 4 heavy infantry, 4 archers, 2 light cavalry",
}


@require_safe
def sandbox(request: HttpRequest) -> HttpResponse:
    return sandbox_page(request, default_scenario(), default_scenario().tuning)


def sandbox_page(
    request: HttpRequest, scenario: Scenario, tuning: Tuning, game: Game | None = None
) -> HttpResponse:
    """`game` is the one whose scenario and tuning these are."""
    asked = any(side in request.GET for side in SIDES)
    data = _DEFAULTS | request.GET.dict() if asked else None
    form = SandboxForm(data, scenario, tuning, initial=_DEFAULTS | _EXAMPLE)
    context: dict[str, Any] = {
        "game": game,
        "form": form,
        "sides": _sides(form),
        "rosters": _rosters(scenario),
    }
    if not form.is_valid():
        return render(request, "battles/sandbox.html", context)
    if not BATTLES.allows(request):
        context["refusal"] = BATTLES.message
        response = render(request, "battles/sandbox.html", context, status=429)
        response["Retry-After"] = BATTLES.seconds
        return response
    return render(request, "battles/sandbox.html", context | _verdict(form, scenario))


def _sides(form: SandboxForm) -> list[dict[str, Any]]:
    return [
        {
            "name": side,
            "troops": form[side],
            "choices": [form[f"{side}_{name}"] for name in ("commander", "losses", "spell")],
        }
        for side in SIDES
    ]


def _rosters(scenario: Scenario) -> list[tuple[str, list[TroopType]]]:
    realms = sorted(scenario.realms.values(), key=lambda realm: realm.name.removeprefix("the "))
    return [
        ("Standard types", [scenario.standard_type(each) for each in TroopClass]),
        *((r.name, [scenario.troop_types[kind] for kind in r.troop_types]) for r in realms),
    ]


def _verdict(form: SandboxForm, scenario: Scenario) -> dict[str, Any]:
    trial, replay = form.trial, form.cleaned_data["replay"] or 1
    armies = [[troop.type for troop in host.troops] for host in trial.hosts]
    odds = trial.odds(_SEED, min(_RUNS, _TROOPS_A_PAGE // sum(map(len, armies))))
    share = round(100 * odds.attacker_wins / odds.runs)
    return {
        "odds": odds,
        "shares": (share, 100 - share),
        "armies": [
            [(scenario.troop_types[kind], count) for kind, count in Counter(army).items()]
            for army in armies
        ],
        "record": trial.fight(_SEED, replay).record,
        "next_replay": replay + 1,
        "scenario": scenario,
        "tuning": trial.tuning,
        "reader": ATTACKER,
    }
