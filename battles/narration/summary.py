"""The summary above a battle's story: the result, the losses and what decided it."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from battles.narration import wording
from battles.narration.narrator import Narrator
from battles.narration.story_order import FALLS
from battles.narration.verdict import verdict
from engine.world.battle_record import (
    ATTACKER,
    DEFENDER,
    BattleEnding,
    Engagement,
    Harm,
    SideRoster,
    TroopFate,
)
from engine.world.terms import KingdomCode


class SideLosses(Struct, frozen=True, kw_only=True):
    """One side's column in the table of losses."""

    name: str
    kingdom: KingdomCode | None  # rebels and trial armies bear no arms
    partial: bool  # more may have fought than were seen
    fought: int
    stood: int
    returned: int
    lost: int
    destroyed: int

    @property
    def gone(self) -> int:
        return self.lost + self.destroyed


def losses_of(narrator: Narrator, side: int) -> SideLosses:
    muster = narrator.record.sides[side]
    rebels = side == ATTACKER and muster.kingdom == narrator.record.sides[DEFENDER].kingdom
    known = muster.kingdom in narrator.scenario.realms
    return SideLosses(
        kingdom=muster.kingdom if known and not rebels else None,
        partial=muster.partial,
        name=wording.capital(narrator.power(side)),
        fought=len(muster.living),
        stood=muster.counted(TroopFate.STOOD),
        returned=muster.counted(TroopFate.RETURNED),
        lost=muster.counted(TroopFate.LOST),
        destroyed=muster.counted(TroopFate.DESTROYED),
    )


def headline(narrator: Narrator) -> str:
    record = narrator.record
    where = narrator.clause(f"ground-{record.terrain}", record.victor)
    if record.ending is BattleEnding.BROKEN_OFF:
        return f"Stalemate {where}"
    if record.engagement not in (Engagement.SET_PIECE, Engagement.OPEN_FIELD):
        action = "pursuit" if record.engagement is Engagement.DISPERSAL else record.engagement.label
        return wording.capital(f"{action} {where}")
    if narrator.ours is None:
        return f"Victory for {narrator.power(record.victor)} {where}"
    return f"{'Victory' if narrator.ours == record.victor else 'Defeat'} {where}"


def cause_of(narrator: Narrator) -> str:
    """What decided it. A chase, or a field that nobody contested, has no such thing."""
    record = narrator.record
    contested = all(side.troops for side in record.sides)
    return verdict(narrator) if contested and record.engagement is not Engagement.DISPERSAL else ""


def summary(narrator: Narrator, cause: str) -> str:
    record = narrator.record
    if not all(side.troops for side in record.sides):
        return " ".join((narrator.say("result-unopposed", record.victor), *_casualties(narrator)))
    parted = record.ending is BattleEnding.PARTED
    topic = f"result-{record.engagement}-{record.victor}" if parted else f"result-{record.ending}"
    sentences = [
        narrator.say(topic, record.victor, time=_duration(narrator)),
        _losses(narrator),
        *_casualties(narrator),
    ]
    if record.engagement is not Engagement.DISPERSAL:
        sentences += [cause, _honours(narrator)]
    return " ".join(filter(None, sentences))


def _duration(narrator: Narrator) -> str:
    record = narrator.record
    days = record.rounds[-1].day
    if days > 1:
        return f"after {wording.spelt(days)} days"
    if not record.length:
        return "at the first onset"
    if record.length == 1:
        return "within a week" if record.is_siege else "within the hour"
    return f"after {wording.spelt(record.length)} {'weeks' if record.is_siege else 'hours'}"


def _losses(narrator: Narrator) -> str:
    def lost(muster: SideRoster) -> str:
        if muster.partial:
            return wording.troops(muster.losses) if muster.losses else "no troop"
        if len(muster.living) == 1:
            return "the only troop engaged" if muster.losses else "no troop"
        if muster.losses == len(muster.living):
            return "both troops" if muster.losses == 2 else f"all {muster.losses} troops"
        return f"{muster.losses or 'none'} of {len(muster.living)} troops"

    first, second = (narrator.record.sides[side] for side in narrator.order)
    if not first.losses and not second.losses:
        return "Neither side lost a troop for good."
    return narrator.say("losses", narrator.order[0], ours=lost(first), theirs=lost(second))


def _casualties(narrator: Narrator) -> Iterator[str]:
    for side in narrator.order:
        figures, clauses = narrator.record.sides[side].figures, []
        for harm in (Harm.SLAIN, Harm.TAKEN, Harm.WOUNDED):
            names = [f"{f.person.name} ({f.person.id})" for f in figures if f.harm is harm]
            if names:
                verb = "was" if len(names) == 1 else "were"
                fate = "taken prisoner" if harm is Harm.TAKEN else harm.label
                clauses.append(f"{wording.joined(names)} {verb} {fate}")
        if clauses:
            yield narrator.say("casualties", side, fates="; ".join(clauses))


def _honours(narrator: Narrator) -> str:
    """The reader's troop that broke the most enemies, if any broke several."""
    side = narrator.record.victor if narrator.ours is None else narrator.ours
    broken = Counter(
        each.foe
        for round_ in narrator.record.rounds
        for each in round_.happenings
        if each.side != side and each.deed in FALLS and each.foe
    )
    for troop, count in broken.most_common(1):
        if count > 1:
            name = narrator.troop(side, troop)
            return narrator.say("honours", side, troop=name, count=wording.troops(count))
    return ""
