"""The battle form."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

from engine.events.reasons import Reason
from engine.events.reasons.battles import (
    AssignedTwice,
    CannotCastInBattle,
    FirstLineEmpty,
    LineTooLong,
    MisplacedCommander,
    NoSetPieceThere,
    NoSuchListedTroop,
    NoSuchSection,
    NotAtThisBattle,
    NotOnTheFlank,
    NotWithArchers,
    NotWithCavalry,
    PlacedInReserve,
    PostHeldTwice,
    ShortFormOnly,
    SpellChosenTwice,
    SpellMustBeAlone,
    SpellNeedsHighGround,
    TooManyBattleSpells,
    TooManyLines,
    TooManyPosts,
    TroopPlacedTwice,
)
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import (
    OWN_CHARACTER,
    AnyProvinceId,
)
from engine.orders.sheet.kinds import choice, many, named, number, optional, pair
from engine.orders.sheet.order import Family, WarForm
from engine.view.wars import WaitingBattle
from engine.world.battle_posts import SOLE_SPELLS, may_cast, may_hold
from engine.world.state.battle_plan import AFTER_THE_CHARGE, AT_CLOSING, BattlePlan
from engine.world.state.character import NamedCharacter
from engine.world.terms import (
    BATTLE_SPELLS,
    CharacterId,
    LossAcceptance,
    Post,
    ProvinceId,
    Section,
    Spell,
)

LISTED_TROOP = number(1, 999)  # its number in the Battle Intelligence Summary
MOMENT = choice(
    {AT_CLOSING: ("Closing",), AFTER_THE_CHARGE: ("After Charge",)}
    | {each: (f"Round {each}",) for each in range(1, 13)}
)
_MISPLACED: dict[Post, type[MisplacedCommander]] = {
    Post.LEFT_FLANK: NotOnTheFlank,
    Post.RIGHT_FLANK: NotOnTheFlank,
    Post.CAVALRY: NotWithCavalry,
    Post.ARCHERY: NotWithArchers,
}


def _battle(context: SheetContext, order: "BattleOrders") -> WaitingBattle:
    return context.view.wars.battles[order.province]


def _stations(context: SheetContext, order: "BattleOrders") -> dict[int, tuple[int, Section]]:
    """The line, from 1, and the section of each troop that is drawn up."""
    sections = context.tuning.battle.columns(_battle(context, order).terrain)
    return {
        troop: (depth, section)
        for depth, line in enumerate(order.lines, 1)
        for troop, section in zip(line, sections, strict=False)
        if troop
    }


def a_battle_waits(context: SheetContext, province: ProvinceId) -> Reason | None:
    if province in context.view.wars.battles:
        return None
    return NoSetPieceThere(province)


def short_form_is_kept(context: SheetContext, order: "BattleOrders") -> Reason | None:
    drawn_up = order.lines or order.places or order.posts or order.disengage
    if drawn_up and _battle(context, order).short_form:
        return ShortFormOnly()
    return None


def lines_fit_the_ground(context: SheetContext, order: "BattleOrders") -> Reason | None:
    terrain = _battle(context, order).terrain
    width = len(context.tuning.battle.columns(terrain))
    if len(order.lines) > (most := context.tuning.battle.lines):
        return TooManyLines(most)
    for depth, line in enumerate(order.lines, 1):
        if any(line[width:]):
            return LineTooLong(depth, terrain, width)
    if _stations(context, order) and not any(order.lines[0]):
        return FirstLineEmpty()
    return None


def each_troop_once(context: SheetContext, order: "BattleOrders") -> Reason | None:
    listed = len(_battle(context, order).troops)
    placed = Counter(troop for line in order.lines for troop in line if troop)
    for troop in (*placed, *(troop for _, troop in order.places)):
        if troop > listed:
            return NoSuchListedTroop(troop, listed)
        if placed[troop] > 1:
            return TroopPlacedTwice(troop)
    return None


def characters_are_present(context: SheetContext, order: "BattleOrders") -> Reason | None:
    named = [who for who, _ in order.places] + [who for _, who in order.posts]
    for character in (*named, *(who for who, _ in order.spells)):
        if character not in _battle(context, order).characters:
            return NotAtThisBattle(context.named(character))
    return None


def characters_stand_in_the_lines(context: SheetContext, order: "BattleOrders") -> Reason | None:
    stations, places = _stations(context, order), Counter(who for who, _ in order.places)
    for character, troop in order.places:
        if places[character] > 1:
            return AssignedTwice(context.named(character))
        if stations and troop not in stations:
            return PlacedInReserve(troop, context.named(character))
    return None


def one_holder_and_one_post(context: SheetContext, order: "BattleOrders") -> Reason | None:
    for post, holders in Counter(post for post, _ in order.posts).items():
        if holders > 1:
            return PostHeldTwice(post)
    for who, posts in Counter(who for post, who in order.posts if post is not Post.ARMY).items():
        if posts > 1:
            return TooManyPosts(context.named(who))
    return None


def commanders_stand_at_their_posts(context: SheetContext, order: "BattleOrders") -> Reason | None:
    """One who has not been given a troop is found one, if any will do."""
    battle, stations, places = (
        _battle(context, order),
        _stations(context, order),
        dict(order.places),
    )
    types = [context.scenario.troop_types[troop.type] for troop in battle.troops]
    for post, character in order.posts:
        troops = [places[character]] if character in places else list(stations)
        if stations and not any(may_hold(post, *stations[n], types[n - 1]) for n in troops):
            return _MISPLACED[post](context.named(character), post)
    return None


def spells_can_be_cast(context: SheetContext, order: "BattleOrders") -> Reason | None:
    chosen: dict[CharacterId, list[Spell]] = {}
    for caster, spell in order.spells:
        who, earlier = context.named(caster), chosen.setdefault(caster, [])
        if spell not in context.characters[caster].spells:
            return CannotCastInBattle(who, spell)
        if not may_cast(context.tuning.battle, spell, earlier, _battle(context, order).terrain):
            return _why_not(who, spell, earlier, context.tuning.battle.magic.spells_a_caster)
        earlier.append(spell)
    return None


def _why_not(who: NamedCharacter, spell: Spell, earlier: list[Spell], most: int) -> Reason:
    if spell in earlier:
        return SpellChosenTwice(who, spell)
    if len(earlier) >= most:
        return TooManyBattleSpells(who, most)
    if earlier and (sole := [each for each in (*earlier, spell) if each in SOLE_SPELLS]):
        return SpellMustBeAlone(sole[0], who)
    return SpellNeedsHighGround(spell)


def disengaging_sections_exist(context: SheetContext, order: "BattleOrders") -> Reason | None:
    terrain = _battle(context, order).terrain
    for section in order.disengage:
        if section not in context.tuning.battle.columns(terrain):
            return NoSuchSection(terrain, section)
    return None


def gaps_in_the_front(context: SheetContext, order: "BattleOrders") -> str | None:
    battle, stations = _battle(context, order), _stations(context, order)
    front = sum(line == 1 for line, _ in stations.values())
    width = len(context.tuning.battle.columns(battle.terrain))
    if stations and front < min(len(battle.troops), width):
        return "The first line has a gap that another troop could fill."
    return None


def commander_could_stand_back(context: SheetContext, order: "BattleOrders") -> str | None:
    return _commander_in_the_front(context, order) if _has_a_rear(context, order) else None


def commander_must_stand_in_front(context: SheetContext, order: "BattleOrders") -> str | None:
    return None if _has_a_rear(context, order) else _commander_in_the_front(context, order)


def _has_a_rear(context: SheetContext, order: "BattleOrders") -> bool:
    """Whether any troop stands behind the first line, or is left over when that is full."""
    battle = _battle(context, order)
    width = len(context.tuning.battle.columns(battle.terrain))
    return len(battle.troops) > width or any(map(any, order.lines[1:]))


def _commander_in_the_front(context: SheetContext, order: "BattleOrders") -> str | None:
    chief = dict(order.posts).get(Post.ARMY, _battle(context, order).commander)
    troop = dict(order.places).get(chief) if chief else None
    if chief and troop and order.lines and troop in order.lines[0]:
        return f"In the first line, {context.who(chief)} cannot oversee the battle."
    return None


def nobody_to_advance(context: SheetContext, order: "BattleOrders") -> str | None:
    stations = _stations(context, order).values()
    for section in order.disengage:
        if stations and (2, section) not in stations:
            return f"The {section.label} has no second line to advance."
    return None


class BattleOrders(WarForm, frozen=True, kw_only=True):
    """Draw up your army for a set piece. Its commander decides whatever you leave out."""

    title = "Battle"
    family = Family.WAR
    code = words = "Battle in {province}"
    clauses = {
        "lines": "Lines {lines}",
        "places": "Assign {places}",
        "posts": "Posts {posts}",
        "spells": "Spells {spells}",
        "disengage": "Disengage {disengage}",
        "disengage_at": "When {disengage_at}",
        "loss_acceptance": "Losses {loss_acceptance}",
    }
    province: AnyProvinceId
    lines: Annotated[
        tuple[tuple[int | None, ...], ...], many(many(optional(LISTED_TROOP), " "), " / ")
    ] = ()
    places: Annotated[
        tuple[tuple[CharacterId, int], ...], many(pair(OWN_CHARACTER, " to ", LISTED_TROOP))
    ] = ()
    posts: Annotated[
        tuple[tuple[Post, CharacterId], ...], many(pair(named(Post), " Commander ", OWN_CHARACTER))
    ] = ()
    spells: Annotated[
        tuple[tuple[CharacterId, Spell], ...],
        many(pair(OWN_CHARACTER, " casts ", named(BATTLE_SPELLS))),
    ] = ()
    disengage: Annotated[tuple[Section, ...], many(named(Section))] = ()
    disengage_at: Annotated[int, MOMENT] = AT_CLOSING
    loss_acceptance: Annotated[LossAcceptance, named(LossAcceptance)] = LossAcceptance.STANDARD
    checks = (
        a_battle_waits,
        short_form_is_kept,
        lines_fit_the_ground,
        each_troop_once,
        characters_are_present,
        characters_stand_in_the_lines,
        one_holder_and_one_post,
        commanders_stand_at_their_posts,
        spells_can_be_cast,
        disengaging_sections_exist,
    )
    warnings = (gaps_in_the_front, commander_could_stand_back, nobody_to_advance)
    notes = (commander_must_stand_in_front,)

    @property
    def is_blank(self) -> bool:
        return self == BattleOrders(province=self.province)

    @classmethod
    def blanks(cls, context: SheetContext) -> Iterable[Self]:
        return (cls(province=province) for province in context.view.wars.battles)

    @property
    def plan(self) -> BattlePlan:
        return BattlePlan(**{name: getattr(self, name) for name in BattlePlan.__struct_fields__})
