"""Finds arms for every kingdom of a world, whether or not its scenario gives them."""

from functools import lru_cache
from itertools import count
from random import Random

from msgspec.structs import replace

from engine.scenarios import default_scenario
from engine.world.arms import Arms, Charge, FieldDivision, Tincture
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode

METALS = [each for each in Tincture if each.is_metal]
COLOURS = [each for each in Tincture if not each.is_metal]
WORLDS_KEPT = 16


def arms_of(scenario: Scenario, code: KingdomCode) -> Arms | None:
    """None for an area, which has no court to bear them."""
    if (realm := scenario.realms.get(code)) is None:
        return None
    if realm.arms:
        return realm.arms
    return _granted(tuple((key, e.name, e.arms) for key, e in scenario.realms.items()))[code]


def without_arms(scenario: Scenario) -> Scenario:
    realms = {code: replace(realm, arms=None) for code, realm in scenario.realms.items()}
    return replace(scenario, realms=realms)


@lru_cache(WORLDS_KEPT)
def _granted(realms: tuple[tuple[KingdomCode, str, Arms | None], ...]) -> dict[KingdomCode, Arms]:
    """A kingdom of the shipped world keeps its arms in a copy of that world that has none."""
    shipped = {(code, each.name): each.arms for code, each in default_scenario().realms.items()}
    granted = {code: arms for code, _, arms in realms if arms}
    for code, name, _ in realms:
        if (arms := shipped.get((code, name))) and arms not in granted.values():
            granted.setdefault(code, arms)
    taken = set(map(_at_a_glance, granted.values()))
    for code in sorted(code for code, *_ in realms if code not in granted):
        devised = (_devised(code, attempt) for attempt in count())
        granted[code] = next(arms for arms in devised if _at_a_glance(arms) not in taken)
        taken.add(_at_a_glance(granted[code]))
    return granted


def _at_a_glance(arms: Arms) -> tuple[Tincture, Charge]:
    """What tells small shields apart. There are more of these than a world may have kingdoms."""
    return arms.field, arms.charge


def _devised(code: KingdomCode, attempt: int) -> Arms:
    """Arms that follow from a code, with a charge that shows against all that lies under it."""
    pick = Random(f"{code} {attempt}").choice
    field, division = pick(list(Tincture)), pick(list(FieldDivision))
    unlike = COLOURS if field.is_metal else METALS
    like = [each for each in Tincture if each not in (field, *unlike)]
    return Arms(
        field=field,
        charge=pick(list(Charge)),
        tincture=pick(unlike),
        division=division,
        second=pick(like if division.is_under_charge else unlike),
    )
