"""The scenario's own heading, its wanderer and its adventures."""

import re

from engine.scenarios.checks.court import OLDEST
from engine.scenarios.checks.inspection import (
    Inspection,
    filled,
    listed_once,
    on_the_scale,
    repeated,
    within,
)
from engine.scenarios.faults import FileSpot
from engine.world.scenario import Artefact, Quest, Reward

PASSAGES = ("opening", "triumph", "escape", "death")
_PLACEHOLDER = re.compile(r"\{(hero|he|him|his)\}")


def check_heading(inspection: Inspection) -> None:
    scenario, spot = inspection.scenario, inspection.root.in_file("scenario.toml")
    filled(scenario, ["name"], spot)
    code = scenario.recommended
    playable = [realm.code for realm in scenario.realms.values() if realm.playable]
    unread = inspection.power_spots.keys() - scenario.realms.keys() - scenario.areas.keys()
    if code not in playable and code not in unread:
        advice = f"Choose from: {', '.join(playable)}." if playable else "Give it playable = true."
        (spot / "recommended").fault(f'"{code}" is not a playable kingdom. {advice}')
    if wanderer := scenario.wanderer:
        filled(wanderer, ["name"], spot / "wanderer")
        within(wanderer.age, 1, OLDEST, spot / "wanderer" / "age")
        inspection.dry_land(wanderer.born, spot / "wanderer" / "born")


def check_adventures(inspection: Inspection) -> None:
    adventures, spot = inspection.scenario.adventures, inspection.root.in_file("adventures.toml")
    spot /= "adventures"
    for adventure in adventures:
        _check_adventure(inspection, adventure, spot.item(adventure.name))
    for name in repeated(adventure.name for adventure in adventures):
        (spot.item(name) / "name").fault("Two adventures have this name. Rename one.")
    for name in repeated(a.reward.artefact.name for a in adventures if a.reward.artefact):
        spot.fault(f"Two adventures yield {name}. Rename one artefact.")


def _check_adventure(inspection: Inspection, adventure: Quest, spot: FileSpot) -> None:
    filled(adventure, ["name", "provinces", "foe", *PASSAGES], spot)
    on_the_scale(adventure, spot)
    listed_once(adventure.provinces, spot / "provinces")
    for province in adventure.provinces:
        inspection.land(province, spot / "provinces")
    _check_reward(adventure.reward, spot / "reward")
    for passage in PASSAGES:
        rest = _PLACEHOLDER.sub("", getattr(adventure, passage))
        for stray in re.findall(r"\{[^{}]{0,30}\}|[{}]", rest):
            (spot / passage).fault(
                f"{stray} is not a placeholder. Write {{hero}}, {{he}}, {{him}} or {{his}}."
            )


def _check_reward(reward: Reward, spot: FileSpot) -> None:
    on_the_scale(reward, spot)
    if reward == Reward():
        spot.fault("Give wealth, an ability, a spell or an artefact.")
    if reward.artefact:
        check_artefact(reward.artefact, spot / "artefact")


def check_artefact(artefact: Artefact, spot: FileSpot) -> None:
    filled(artefact, ["name"], spot)
    within(artefact.bonus, 1, 3, spot / "bonus")
    if not (artefact.ability or artefact.spell):
        spot.fault("It does nothing. Give it an ability, a spell or both.")
