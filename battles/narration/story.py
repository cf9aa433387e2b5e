"""A battle blow by blow. The longer it ran, the less is told of each round."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from battles.narration import wording
from battles.narration.deeds import RoundNarrator, Sentence
from battles.narration.narrator import Narrator
from engine.world.battle_record import (
    ATTACKER,
    DEFENDER,
    BattleEnding,
    BattleStage,
    Deed,
    Engagement,
    Happening,
    Round,
)
from engine.world.terms import Post, Terrain

_PARAGRAPH = 4  # sentences at which a run of rounds is closed
_LONG_BATTLE = 7  # rounds of close combat
_WAVERING = 0.6  # of the losses that an army will accept
_TITLES = {
    BattleStage.ARRAY: "The field",
    BattleStage.MAGIC: "Sorcery",
    BattleStage.FLANKING: "The flanks",
    BattleStage.MISSILES: "Missiles",
    BattleStage.CHARGE: "The charge",
    BattleStage.NIGHT: "Night",
    BattleStage.CHASE: "The chase",
    BattleStage.AMBUSH: "The ambush",
    BattleStage.RETREAT: "The end",
}


class Passage(Struct, frozen=True):
    title: str
    sentences: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


class Moment(Struct, frozen=True):
    """One round of the record. A quiet one may have no sentences."""

    title: str
    sentences: tuple[str, ...]
    tellings: tuple[tuple[Happening, ...], ...]  # what each sentence tells


class Story:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self.record = narrator, narrator.record
        self.round_narrator = RoundNarrator(narrator)
        self._hours: list[int] = []  # of each round, counted from its own day's dawn
        today: Counter[int] = Counter()
        for round_ in self.record.rounds:
            today[round_.day] += round_.stage is BattleStage.MELEE
            self._hours.append(today[round_.day])
        self._told = [self._tell(round_) for round_ in self.record.rounds]
        self.moments = [
            Moment(
                self._title(index, index),
                tuple(each.text for each in sentences),
                tuple(each.happenings for each in sentences),
            )
            for index, sentences in enumerate(self._told)
        ]

    def passages(self, *, in_full: bool) -> tuple[Passage, ...]:
        """Unless told `in_full`, a long battle only counts its lesser falls."""
        abridged = not in_full and self.record.length > _LONG_BATTLE
        passages, first, gathered = [], 0, list[Sentence]()
        rounds = self.record.rounds
        for index, round_ in enumerate(rounds):
            gathered += self._told[index]
            brief = abridged and round_.stage is BattleStage.MELEE
            kept = [each.text for each in gathered if not (brief and each.minor)]
            runs_on = index + 1 < len(rounds) and rounds[index + 1].stage is round_.stage
            if runs_on and (len(kept) < _PARAGRAPH or round_.stage is BattleStage.CHASE):
                continue
            if brief:
                kept += self._tally([side for each in gathered for side in each.fallen])
            if kept:
                passages.append(Passage(self._title(first, index), tuple(kept)))
            first, gathered = index + 1, []
        if close := self._close():
            passages.append(Passage(_TITLES[BattleStage.RETREAT], (close,)))
        return tuple(passages)

    def _tally(self, fallen: Sequence[int]) -> list[str]:
        """One sentence for all the falls that a paragraph has passed over."""
        sides = [side for side in self.narrator.order if side in fallen]
        if not sides:
            return []
        ours, theirs = (
            wording.troops(fallen.count(sides[0])),
            wording.spelt(fallen.count(sides[-1])),
        )
        topic = "tally-both" if len(sides) == 2 else "tally"
        return [self.narrator.say(topic, sides[0], ours=ours, theirs=theirs)]

    def _title(self, first: int, last: int) -> str:
        round_ = self.record.rounds[first]
        if round_.stage is BattleStage.CHARGE and self.record.is_siege:
            return "The first assault"
        if round_.stage is BattleStage.ARRAY and self.record.terrain.is_ocean:
            return "The fleets"
        if round_.stage is not BattleStage.MELEE:
            return _TITLES[round_.stage]
        unit = "week" if self.record.is_siege else "hour"
        start, end = (wording.place(self._hours[index]) for index in (first, last))
        link = "and" if last == first + 1 else "to"
        span = f"{start} {unit}" if first == last else f"{start} {link} {end} {unit}s"
        day = f"{wording.place(round_.day)} day, " if round_.day > 1 else ""
        return wording.capital(day + span)

    def _tell(self, round_: Round) -> list[Sentence]:
        self.narrator.begin_afresh()
        told = [*map(Sentence, self._lead_in(round_)), *self.round_narrator.tell(round_)]
        if round_.stage is BattleStage.MELEE:
            if not told and self.round_narrator.first_time("lull"):
                told.append(Sentence(self.narrator.say("lull", ATTACKER)))
            told += map(Sentence, self._tide(round_))
        return told

    def _lead_in(self, round_: Round) -> Iterator[str]:
        say, stage = self.narrator.say, round_.stage
        if stage is BattleStage.ARRAY:
            yield from self._array(round_)
        elif stage is BattleStage.NIGHT:
            dark_already = self.record.night or self.record.terrain is Terrain.UNDER_DARK
            yield say("rest" if dark_already else "night", ATTACKER)
        elif stage is BattleStage.RETREAT:
            yield from self._retreat()
        elif stage is BattleStage.CHARGE:
            yield say("closing", ATTACKER)
        elif stage is BattleStage.FLANKING and not round_.happenings:
            yield say("flanks-held", ATTACKER)
        elif stage is BattleStage.MISSILES and round_.happenings:
            yield say("missiles", ATTACKER)

    def _array(self, round_: Round) -> Iterator[str]:
        narrator, record = self.narrator, self.record
        if not all(side.troops for side in record.sides):
            return
        small = record.engagement not in (Engagement.SET_PIECE, Engagement.OPEN_FIELD)
        under_the_stars = record.night and record.terrain is not Terrain.UNDER_DARK
        yield narrator.say(f"scene-{'night' if under_the_stars else record.terrain}", ATTACKER)
        if small or record.engagement is Engagement.OPEN_FIELD:
            yield narrator.say(f"opening-{record.engagement}", ATTACKER)
        if record.weather:
            yield narrator.say(f"weather-{record.weather}", ATTACKER)
        for side in narrator.order:
            yield self._muster(side, len(round_.positions[side].strengths))
            if not small and record.sides[side].bearing.share in (0.25, 1):
                yield narrator.say(f"bearing-{record.sides[side].bearing}", side)

    def _muster(self, side: int, present: int) -> str:
        narrator, muster = self.narrator, self.record.sides[side]
        kinds = Counter(narrator.type_of(side, n).name for n in range(1, present + 1))
        names = wording.joined([name for name, _ in kinds.most_common(2)])
        host = f"{wording.troops(present)}{' of' if len(kinds) <= 2 else ', chiefly'} {names}"
        host = f"at least {host}" if muster.partial else host
        for number, figure in enumerate(muster.figures, 1):
            if Post.ARMY in figure.posts:
                chief = Happening(Deed.RALLIED, side, person=number)
                return narrator.tell("muster-led", chief, host=host)
        return narrator.say("muster", side, host=host)

    def _tide(self, round_: Round) -> Iterator[str]:
        """Once for each side, when it is most of the way to its limit and the battle goes on."""
        if round_.number >= self.record.length or self.record.ending is BattleEnding.PARTED:
            return
        for side in (ATTACKER, DEFENDER):
            muster, strengths = self.record.sides[side], round_.positions[side].strengths
            living = [s for n, s in enumerate(strengths, 1) if n not in muster.raised]
            broken = sum(strength <= 0 for strength in living)
            shaken = broken >= max(2, _WAVERING * muster.bearing.share * len(living))
            if shaken and not muster.partial and self.round_narrator.first_time(("tide", side)):
                yield self.narrator.say("tide", side, count=wording.spelt(broken))
                return

    def _retreat(self) -> Sequence[str]:
        if not all(side.troops for side in self.record.sides):
            return ()
        loser = 1 - self.record.victor
        flavour = "garrison" if self.record.sides[loser].holds_fort else ""
        topic = f"ending-{self.record.ending}"
        return (self.narrator.say(f"{topic}-{flavour}" if flavour else topic, loser),)

    def _close(self) -> str:
        """The last word on a fight that had no retreat."""
        record = self.record
        if record.ending is BattleEnding.BROKEN_OFF:
            return self.narrator.say("ending-broken-off", ATTACKER)
        if record.ending is not BattleEnding.PARTED or not all(
            side.troops for side in record.sides
        ):
            return ""
        if record.engagement is Engagement.DISPERSAL:
            chased = any(round_.stage is BattleStage.CHASE for round_ in record.rounds)
            return self.narrator.say("ending-chase" if chased else "ending-no-chase", ATTACKER)
        return self.narrator.say("ending-parted", record.victor)
