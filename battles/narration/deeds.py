"""Chooses which happenings of a round are told, and gathers like ones into one sentence."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from battles.narration import wording
from battles.narration.narrator import Narrator
from battles.narration.story_order import FALLS, GATHERED, HARMS, Telling, in_story_order
from engine.world.battle_record import BattleStage, Deed, Happening, Round

_SPELLS = (Deed.CAST, Deed.MISCAST)
# These come in most rounds, so each side's is told only so many times in a battle.
_RATIONED = {
    Deed.STEPPED_UP: 1,
    Deed.COMMITTED: 1,
    Deed.GAP: 1,
    Deed.FEVER: 1,
    Deed.EMBROILED: 1,
    Deed.STEADIED: 2,
    Deed.PRESSED: 2,
}


class Sentence(Struct, frozen=True):
    text: str
    happenings: tuple[Happening, ...] = ()  # those that it tells
    minor: bool = False  # the short telling of a long battle leaves it out
    fallen: tuple[int, ...] = ()  # the side of each troop whose fall a minor sentence tells


class RoundNarrator:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self._told: Counter[object] = Counter()
        self._duels: list[tuple[int, int, int]] = []  # this round's: side, winner and loser
        self._gone: set[tuple[int, int]] = set()  # side and troop, of those told to have fallen

    def first_time(self, topic: object, times: int = 1) -> bool:
        self._told[topic] += 1
        return self._told[topic] <= times

    def tell(self, round_: Round) -> Iterator[Sentence]:
        happenings = round_.happenings
        busy = any(each.deed in FALLS for each in happenings)
        self._duels = [(h.side, h.person, h.rival) for h in happenings if h.deed is Deed.DUEL]
        for like, singled in in_story_order(happenings):
            first, told = like[0], tuple(like)
            if singled:
                yield Sentence(self._fall(first, round_.stage), told)
            elif first.deed in FALLS + GATHERED:
                fallen = (first.side,) * len(like) if first.deed in FALLS else ()
                again = first.deed is Deed.RALLIED and not self.first_time((first.side, first.deed))
                self.narrator.begin_afresh()
                for text, some in self._together(like, round_.stage):
                    yield Sentence(text, tuple(some), bool(fallen) or again, fallen)
                self.narrator.begin_afresh()
            elif self._worth_telling(first, busy):
                yield Sentence(self._single(first), told)
            if first.deed in (*FALLS, Deed.CUT_OFF):
                self._gone.update((each.side, each.troop) for each in like)
            elif first.deed is Deed.RALLIED:
                self._gone.difference_update((each.side, each.troop) for each in like)

    def _foe_is_gone(self, happening: Happening) -> bool:
        return (1 - happening.side, happening.foe) in self._gone

    def _worth_telling(self, happening: Happening, busy: bool) -> bool:
        if happening.deed is Deed.PRESSED and busy:
            return False
        times = _RATIONED.get(happening.deed)
        return times is None or self.first_time((happening.side, happening.deed), times)

    def _fall(self, happening: Happening, stage: BattleStage) -> str:
        narrator, topic = self.narrator, happening.deed.value
        if not happening.foe and narrator.record.sides[1 - happening.side].partial:
            return narrator.tell(f"{topic}-by-unseen", happening)
        if stage is BattleStage.MAGIC or not happening.foe:
            cause = "magic" if stage in (BattleStage.MAGIC, BattleStage.CHARGE) else "want"
            return narrator.tell(f"{topic}-by-{cause}", happening)
        if self._foe_is_gone(happening):
            return narrator.tell(f"{topic}-with-the-foe", happening)
        if stage is BattleStage.MISSILES:
            return narrator.tell(f"{topic}-by-missiles", happening)
        fallen = narrator.flavour(happening.side, happening.troop)
        if fallen in ("undead", "beasts"):
            return narrator.tell(f"{fallen}-{topic}", happening)
        return narrator.tell(topic, happening, narrator.flavour(1 - happening.side, happening.foe))

    def _together(self, like: Telling, stage: BattleStage) -> Iterator[tuple[str, Telling]]:
        narrator, first = self.narrator, like[0]
        if first.deed is Deed.CHARGED:
            first = max(like, key=lambda each: narrator.type_of(each.side, each.troop).upkeep)
            yield self._single(first), [first] if len(like) > 2 else like
            if len(like) > 2:
                rest = [each for each in like if each is not first]
                yield narrator.say("charged-too", first.side, count=wording.troops(len(rest))), rest
        elif len(like) > 1:
            names = narrator.troops(first.side, [each.troop for each in like])
            yield narrator.say(f"{first.deed}-many", first.side, troops=names), like
        else:
            yield self._fall(first, stage) if first.deed in FALLS else self._single(first), like

    def _single(self, happening: Happening) -> str:
        narrator, deed, side = self.narrator, happening.deed, happening.side
        topic, parts = deed.value, {"count": wording.troops(happening.count)}
        if deed in _SPELLS and happening.spell:
            parts["spell"] = happening.spell.label
            topic = f"cast-{happening.spell}" if deed is Deed.CAST else topic
        elif deed is Deed.DUEL and happening.spell:
            topic = f"duel-{happening.spell}"
        elif deed in (Deed.DISENGAGED, Deed.STAMPEDED):
            parts["other"] = narrator.troop(side, happening.count)
        elif deed in (Deed.TURNED_LEFT, Deed.TURNED_RIGHT):
            hands = ("left", "right") if deed is Deed.TURNED_LEFT else ("right", "left")
            parts.update(zip(("wing", "far_wing"), hands, strict=True))
            topic = (
                "turned-led" if happening.person else "turned" if happening.foe else "turned-bare"
            )
        elif deed in (Deed.OUTSHOT, Deed.RALLIED) and happening.person:
            topic += "-led"
        elif deed is Deed.WOUNDED and (side, happening.person, happening.rival) in self._duels:
            topic = "wounded-in-duel-won"
        elif deed in HARMS:
            seen = happening.foe and not self._foe_is_gone(happening)
            topic += "-in-duel" if happening.rival else "" if seen else "-unseen"
        flavour = narrator.flavour(side, happening.troop) if happening.troop else ""
        return narrator.tell(topic, happening, flavour, **parts)
