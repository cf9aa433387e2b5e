"""Births of new characters. They depend only on time, so the seed fixes them from the start."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.events.court import CameToCourt
from engine.realm.court.namesakes import tell_apart
from engine.realm.court.new_characters import (
    draw_abilities,
    draw_gender,
    draw_name,
    draw_spells,
    lifespan,
)
from engine.realm.play import Play
from engine.world.dice import Dice
from engine.world.state.character import Character
from engine.world.terms import Calling, CharacterId, Gender, KingdomCode, ProvinceId


class Birth(NamedTuple):
    calling: Calling
    gender: Gender
    dice: Dice  # for the rest of the character


def births(play: Play, code: KingdomCode, turn: int) -> list[Birth]:
    """Who comes to a court on a turn, this one or any later."""
    realm = play.scenario.realms[code]
    dice = Dice(play.world.kingdoms[code].roll.lineage, "births", turn)
    expected = len(realm.court) * play.world.calendar.years(turn) / play.tuning.court.generation
    callings = dict(sorted(realm.leanings.callings.items()))
    return [
        Birth(dice.weighted(callings), draw_gender(realm.leanings, dice), dice.split(number))
        for number in range(dice.rounded(expected))
    ]


def add_to_court(play: Play, code: KingdomCode, birth: Birth, lands: Sequence[ProvinceId]) -> None:
    """Add a new character, born in one of these lands, who came of age during the turn."""
    realm, kingdom, court = (
        play.scenario.realms[code],
        play.world.kingdoms[code],
        play.world.courts[code],
    )
    numbers, (calling, gender, dice) = play.tuning.court, birth
    royal = calling is Calling.NOBLE and dice.chance(numbers.royal_blood)
    taken = {character.drawn_name for character in court.values()}
    house = court[kingdom.monarch].surname if royal else ""
    name, surname = draw_name(realm, gender, taken, dice, house)
    abilities = draw_abilities(calling, realm.leanings, play.tuning, dice)
    kingdom.roll.last_number += 1
    newcomer = Character(
        id=CharacterId(f"{code}-{kingdom.roll.last_number}"),
        name=f"{name} {surname}".strip(),
        surname=surname,
        calling=calling,
        gender=gender,
        age=float(dice.between(*numbers.coming_of_age) + int(dice.uniform(0, play.years))),
        born=dice.pick(lands or [kingdom.capital]),
        province=kingdom.capital,
        abilities=abilities,
        spells=draw_spells(calling, abilities.magic, realm.leanings, dice),
    )
    newcomer.span = lifespan(newcomer, play.tuning, dice)
    tell_apart(play, newcomer)
    court[newcomer.id] = newcomer
    play.tell(
        code,
        CameToCourt(
            who=newcomer.person, calling=calling, age=int(newcomer.age), born=newcomer.born
        ),
    )
