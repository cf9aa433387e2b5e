"""Succession: a dead monarch, Chancellor or Adjutant-General is replaced at once."""

from engine.events.court import HeirStands, MonarchFell, OfficerAppointed
from engine.realm.court.namesakes import tell_apart
from engine.realm.court.new_characters import next_officer
from engine.realm.play import Play
from engine.world.state.character import Character
from engine.world.terms import Ability, Calling, adjutant_of, chancellor_of


def replace_officer(play: Play, late: Character) -> None:
    court, kingdom = play.world.courts[late.kingdom], play.world.kingdoms[late.kingdom]
    taken = {late.drawn_name, *(character.drawn_name for character in court.values())}
    dice = play.dice("officer", late.id, late.drawn_name)
    successor = next_officer(play.scenario.realms[late.kingdom], late.id, taken, play.tuning, dice)
    successor.province = kingdom.capital
    tell_apart(play, successor)
    court[late.id] = successor
    chancellor = late.id == chancellor_of(late.kingdom)
    play.tell(late.kingdom, OfficerAppointed(who=successor.person, chancellor=chancellor))


def pass_the_throne(play: Play, late: Character, *, natural: bool) -> None:
    """The heir reigns at once, and is crowned next turn unless another is declared."""
    kingdom = play.world.kingdoms[late.kingdom]
    heir = _heir(play, late)
    kingdom.monarch, kingdom.roll.vacant_since = heir.id, play.date.turn
    play.tell(kingdom.code, HeirStands(late=late.person, heir=heir.person))
    play.proclaim(
        MonarchFell(kingdom=kingdom.code, late=late.person, heir=heir.person, natural=natural)
    )


def _heir(play: Play, late: Character) -> Character:
    court = play.world.courts[late.kingdom]
    adjutant = court[adjutant_of(late.kingdom)]
    barred = (chancellor_of(late.kingdom), adjutant.id)
    claimants = [
        each
        for each in court.values()
        if not (each.id in barred or each.wanderer or each.captivity)
    ]

    def claim(claimant: Character) -> tuple[int, bool, int, float]:
        kin = bool(late.surname) and claimant.surname == late.surname
        rank = play.tuning.court.claims[Calling.NOBLE if kin else claimant.calling]
        return rank, kin, claimant.rating(Ability.RULERSHIP), claimant.age

    return max(claimants, key=claim, default=adjutant)
