"""The base class of the diplomatic missions, and a court's resistance to them."""

from typing import ClassVar

from engine.orders.attempt import Attempt, is_wary
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Family, WarningChecks
from engine.realm.court.skill import chance, contest, score
from engine.realm.play import Play
from engine.world.state.character import Character
from engine.world.terms import Ability, CharacterId, KingdomCode, Rating


def has_a_tongue(context: SheetContext, character: CharacterId) -> str | None:
    if context.characters[character].presumed.diplomacy <= Rating.POOR:
        return f"{context.who(character)} is no diplomat, and will hardly be listened to."
    return None


class Embassy(Attempt, frozen=True, kw_only=True):
    family = Family.DIPLOMACY
    abroad = True
    abilities: ClassVar[tuple[Ability, ...]] = (
        Ability.DIPLOMACY,
        Ability.INTRIGUE,
        Ability.RULERSHIP,
    )
    warnings: ClassVar[WarningChecks] = (has_a_tongue,)

    def difficulty(self, context: SheetContext) -> float:
        """As far as the kingdom can know it."""
        raise NotImplementedError

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return chance(self.presumed_score(context, lent), self.difficulty(context) + hidden)

    def skill(self, play: Play, envoy: Character) -> float:
        return score(play, envoy, *self.abilities)

    def attempt(self, play: Play, envoy: Character, difficulty: float, *keys: str) -> int:
        """The envoy's margin; above 0 succeeds."""
        dice = play.dice(self.kind(), envoy.id, *keys)
        return contest(dice, self.skill(play, envoy), difficulty)


def usual_avoidance(context: SheetContext, court: KingdomCode) -> float:
    """What a court has likely built up against the kingdom's envoys. Each peace wipes it out."""
    pestered = court in context.view.relations.hardened
    if not context.view.today.peace and (pestered or is_wary(context, court)):
        return context.tuning.court.usual_avoidance
    return context.tuning.court.usual_reserve * context.scenario.realms[court].playable


def resistance(play: Play, court: KingdomCode, to: KingdomCode) -> int:
    """How hard a court is for one kingdom's envoys to sway."""
    kingdom, aloofness = play.world.kingdoms[court], play.scenario.realms[court].aloofness
    return aloofness + kingdom.hardened.get(to, 0) + kingdom.avoidance.get(to, 0)


def known_resistance(context: SheetContext, court: KingdomCode) -> int:
    """`resistance`, but for the avoidance that a court keeps secret."""
    return context.scenario.realms[court].aloofness + context.view.relations.hardened.get(court, 0)
