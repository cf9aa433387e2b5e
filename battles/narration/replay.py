"""The script of a battle's replay, which `battle.js` plays. It is kept short: a report has many."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from battles.narration.diagram import CounterPosition, Diagram, DiagramLabel
from battles.narration.story_order import HARMS
from battles.narration.tale import Tale
from engine.world.battle_record import BattleRecord, BattleStage, Deed, Happening
from engine.world.terms import Spell

NOBODY = -1
_STATES = ("standing", "routed", "destroyed", "absent")
_BY_THE_TROOP = {
    Deed.VOLLEY: "volley",
    Deed.PRESSED: "blow",
    **dict.fromkeys((Deed.CHARGED, Deed.IMPALED, Deed.BURNED, Deed.COUNTER_CHARGED), "charge"),
    **dict.fromkeys((Deed.TURNED_LEFT, Deed.TURNED_RIGHT), "flank"),
}
_BY_THE_FOE = {
    Deed.GAP: "blow",
    Deed.OVERTAKEN: "charge",
    Deed.ROUTED: "rout",
    **dict.fromkeys((Deed.DESTROYED, Deed.CUT_OFF), "destroy"),
}
_BLASTS = (Spell.EARTH_DEMON, Spell.MAGIC_BLAST)
_ON_THE_ENEMY = (*_BLASTS, Spell.FEAR, Spell.MAGIC_SLEEP)


class ReplayAct(Struct, frozen=True, array_like=True):
    """Something shown on the field. Troops are given by their places in the diagram's counters."""

    kind: str
    doer: int
    target: int


class ReplayStep(Struct, frozen=True, array_like=True):
    round: int
    sentences: int  # how many more of the story's it tells
    acts: list[ReplayAct]


class RoundChanges(Struct, frozen=True, array_like=True):
    """How a round left the counters. Each list has a counter, its new value, and so on."""

    places: list[int]
    conditions: list[int]  # the state's number times 11, plus the strength
    companies: list[int | str]


class ReplayScript(Struct, frozen=True, kw_only=True):
    size: tuple[int, int, int]  # the width, the height, and where the armies meet
    labels: tuple[DiagramLabel, ...]
    places: list[tuple[int, int, float]]  # x, y and scale
    rounds: list[RoundChanges]
    steps: list[ReplayStep]


def write_script(record: BattleRecord, tale: Tale, diagram: Diagram) -> ReplayScript:
    """The tale must have been told in full."""
    places: dict[tuple[int, int, float], int] = {}
    rounds, before = [], [(NOBODY, NOBODY, "")] * len(diagram.counters)
    for frame in diagram.frames:
        after = [
            (places.setdefault((s.x, s.y, s.scale), len(places)), _condition(s), s.company)
            for s in frame
        ]
        changes = RoundChanges([], [], [])
        for counter, (old, new) in enumerate(zip(before, after, strict=True)):
            changes.places.extend((counter, new[0]) if old[0] != new[0] else ())
            changes.conditions.extend((counter, new[1]) if old[1] != new[1] else ())
            changes.companies.extend((counter, new[2]) if old[2] != new[2] else ())
        rounds.append(changes)
        before = after
    return ReplayScript(
        size=(diagram.width, diagram.height, diagram.middle),
        labels=diagram.labels,
        places=list(places),
        rounds=rounds,
        steps=list(_Staging(record, diagram).steps(tale)),
    )


def _condition(spot: CounterPosition) -> int:
    return _STATES.index(spot.state) * 11 + spot.strength


class _Staging:
    """Turns what each sentence tells into acts on the field."""

    def __init__(self, record: BattleRecord, diagram: Diagram) -> None:
        self.record = record
        self.counters = {(each.side, each.number): n for n, each in enumerate(diagram.counters)}

    def steps(self, tale: Tale) -> Iterator[ReplayStep]:
        """One for each sentence, but one for the whole array, and one for a round with none."""
        for index, (round_, moment) in enumerate(
            zip(self.record.rounds, tale.moments, strict=True)
        ):
            told = [each for telling in moment.tellings for each in telling]
            untold = self._acts(index, [each for each in round_.happenings if each not in told])
            blows = [act for act in untold if act.kind == "blow"]
            if round_.stage is BattleStage.ARRAY or not moment.tellings:
                yield ReplayStep(index, len(moment.tellings), blows)
                continue
            for telling in moment.tellings:
                yield ReplayStep(index, 1, [*blows, *self._acts(index, telling)])
                blows = []
        in_rounds = sum(len(moment.sentences) for moment in tale.moments)
        if rest := sum(len(passage.sentences) for passage in tale.passages) - in_rounds:
            yield ReplayStep(len(self.record.rounds) - 1, rest, [])

    def _acts(self, index: int, happenings: Sequence[Happening]) -> list[ReplayAct]:
        return [act for each in happenings for act in self._act(index, each)]

    def _act(self, index: int, happening: Happening) -> Iterator[ReplayAct]:
        deed, side = happening.deed, happening.side
        troop, foe = self._counter(side, happening.troop), self._counter(1 - side, happening.foe)
        person = self._beside(index, side, happening.person)
        if deed in (Deed.COUNTER_CHARGED, Deed.DISENGAGED, Deed.RALLIED):
            yield ReplayAct("move", NOBODY, troop)
        if deed in _BY_THE_TROOP:
            yield ReplayAct(_BY_THE_TROOP[deed], troop, foe)
        elif deed in _BY_THE_FOE:
            yield ReplayAct(_BY_THE_FOE[deed], foe, troop)
        elif deed in (Deed.CAST, Deed.BREACH):
            yield from self._spell(index, happening, person)
        elif deed is Deed.MISCAST:
            yield ReplayAct("fizzle", NOBODY, person)
        elif deed in (Deed.DUEL, Deed.DUEL_SHUNNED):
            yield ReplayAct("duel", person, self._beside(index, 1 - side, happening.rival))
        elif deed in HARMS or deed is Deed.FEVER:
            yield ReplayAct("hurt", NOBODY, troop)
        elif deed is Deed.STAMPEDED:
            yield ReplayAct("blow", troop, self._counter(side, happening.count))
        elif deed in (Deed.STEPPED_UP, Deed.COMMITTED):
            yield ReplayAct("close", NOBODY, troop)
        elif deed is Deed.REINFORCED:
            yield from self._arrivals(index, side)
        elif deed in (Deed.STEADIED, Deed.EMBROILED, Deed.ESCAPED):
            yield ReplayAct("notice", NOBODY, troop)

    def _spell(self, index: int, happening: Happening, caster: int) -> Iterator[ReplayAct]:
        """The record names no victims. A blast's are those whom the round left weaker."""
        side = 1 - happening.side if happening.spell in _ON_THE_ENEMY else happening.side
        before, after = (self.record.rounds[n].positions[side] for n in (index - 1, index))
        if happening.spell is Spell.SUMMON_DEAD:
            yield from self._arrivals(index, side)
            touched = list(self.record.sides[side].raised)
        elif happening.spell in _BLASTS and happening.deed is Deed.CAST:
            pairs = enumerate(zip(before.strengths, after.strengths, strict=False), 1)
            touched = [troop for troop, (was, now) in pairs if now < was]
        else:
            yield ReplayAct("ward" if side == happening.side else "hex", NOBODY, caster)
            return
        yield ReplayAct("notice", NOBODY, caster)
        yield from (ReplayAct("spell", caster, self._counter(side, troop)) for troop in touched)

    def _arrivals(self, index: int, side: int) -> Iterator[ReplayAct]:
        was, now = (self.record.rounds[n].positions[side].strengths for n in (index - 1, index))
        for troop in range(len(was) + 1, len(now) + 1):
            yield ReplayAct("move", NOBODY, self._counter(side, troop))

    def _counter(self, side: int, troop: int) -> int:
        return self.counters.get((side, troop), NOBODY)

    def _beside(self, index: int, side: int, person: int) -> int:
        """The troop with which a character began the round, or else came to the field."""
        for round_ in self.record.rounds[max(0, index - 1) : index + 1]:
            places = round_.positions[side].places
            if 0 < person <= len(places):
                return self._counter(side, places[person - 1])
        return NOBODY
