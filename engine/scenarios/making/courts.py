"""The first courts of a new world. Every player's has the same ratings."""

from collections.abc import Sequence
from typing import Any

from engine.realm.court.new_characters import draw_gender, draw_name, draw_spells
from engine.scenarios.making.plan import WorldPlan
from engine.world.dice import Dice
from engine.world.scenario import FirstCharacter, FirstOfficer, Realm
from engine.world.terms import Abilities, Ability, ArmyId, Calling, ProvinceId, Rating

# Each one's calling, age and ratings in the order of `Ability`. The first is the monarch.
_PLAYERS = (
    (Calling.NOBLE, 38, (3, 3, 4, 3, 2, 2, 0)),
    (Calling.GENERAL, 36, (3, 1, 1, 4, 3, 1, 0)),
    (Calling.GENERAL, 29, (3, 1, 2, 3, 3, 1, 0)),
    (Calling.NOBLE, 41, (1, 2, 4, 1, 1, 2, 0)),
    (Calling.NOBLE, 27, (1, 4, 3, 1, 1, 2, 0)),
    (Calling.HERO, 23, (4, 1, 1, 2, 4, 1, 0)),
    (Calling.PRIEST, 40, (1, 3, 2, 1, 1, 1, 2)),
    (Calling.WIZARD, 44, (1, 1, 1, 1, 1, 3, 3)),
    (Calling.AGENT, 28, (3, 2, 1, 1, 2, 4, 0)),
)
_MINORS = (
    (Calling.NOBLE, 42, (3, 2, 3, 2, 2, 2, 0)),
    (Calling.GENERAL, 34, (3, 1, 1, 3, 3, 1, 0)),
    (Calling.AGENT, 30, (2, 2, 1, 0, 1, 3, 0)),
)
_GOVERNOR = 3  # a place in the list
_ENVOY, _PRIEST = 4, 6


def first_court(
    people: Realm,
    homeland: Sequence[ProvinceId],
    armies: Sequence[str],
    taken: set[str],
    plan: WorldPlan,
    dice: Dice,
    *,
    playable: bool,
) -> dict[str, Any]:
    """A kingdom file's `chancellor`, `adjutant` and `court`. Their names are added to `taken`."""

    def person(age: int) -> dict[str, Any]:
        gender = draw_gender(people.leanings, dice)
        name, surname = draw_name(people, gender, taken, dice)
        while f"{name} {surname}".strip() in taken:
            name += " II" if name[-1] != "I" else "I"
        taken.add(f"{name} {surname}".strip())
        return {
            "name": name,
            "surname": surname,
            "gender": gender,
            "age": age + dice.between(-3, 3),
        }

    court, commands = [], map(ArmyId, armies)
    for place, (calling, age, ratings) in enumerate(_PLAYERS if playable else _MINORS):
        if plan.for_the_crown and place in (_GOVERNOR, _ENVOY, _PRIEST):
            continue
        abilities = Abilities(**{e.value: Rating(n) for e, n in zip(Ability, ratings, strict=True)})
        character = FirstCharacter(
            **person(age),
            calling=calling,
            abilities=abilities,
            spells=tuple(draw_spells(calling, abilities.magic, people.leanings, dice)),
            monarch=place == 0,
            army=next(commands, None) if calling is Calling.GENERAL else None,
            rules=homeland[1] if place == _GOVERNOR else None,
        )
        court.append(character)
    officers = {post: FirstOfficer(**person(45)) for post in ("chancellor", "adjutant")}
    return {**officers, "court": tuple(court)}
