"""A turn as steps for a map to play, made from a kingdom's report and the public chronicle."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from battles.narration.wording import capital, counted, joined
from engine.events.battles import BattleFought, GreatBattleProclaimed
from engine.events.campaigns import InvasionLaunched
from engine.view import View
from engine.world.terms import ProvinceId
from kingdoms.atlas.marks import Mark, MarkKind, MarkTone
from kingdoms.playback.fighting import Fighting
from kingdoms.playback.known_turn import KnownTurn
from kingdoms.reporting.context import ReportContext

TOLD_SINGLY = 2  # so many sentences fit a caption; more are summed up
QUIET = "A quiet turn: no army of ours marched or fought, and no province changed hands."


class MapStep(Struct, frozen=True, omit_defaults=True):
    caption: str
    marks: tuple[Mark, ...]
    frame: tuple[ProvinceId, ...]  # to be brought into view
    taken: tuple[ProvinceId, ...] = ()  # these now show their new owners


class TurnOnMap(Struct, frozen=True):
    """The picture on which it rests has every step's marks."""

    turn: int
    summary: str
    frame: tuple[ProvinceId, ...]
    steps: tuple[MapStep, ...] = ()


def turn_on_map(context: ReportContext) -> TurnOnMap:
    view, number = context.view, context.report.turn
    lands = context.writer.scenario.lands
    home = [province for province in view.provinces if not lands[province].sea] or [view.capital]
    if context.last is None:
        aims = "our neighbours" if context.tuning.rules.ranks else "our imperial goals"
        opening = f"The world as the game begins: our land and {aims}."
        return TurnOnMap(number, opening, (*home, *context.realm.goals))
    turn = KnownTurn(context, context.last)
    fighting = Fighting(turn)
    raids = fighting.raids()
    ours = [
        *_together(list(turn.marches()), "Our forces make {}.", "march,marches"),
        *_together([each for each in raids if not each.kingdom], "We make {}.", "raid"),
        *_together([each for each in raids if each.kingdom], "We suffer {}.", "raid"),
        *(_step(caption, marks) for caption, marks in fighting.campaigns()),
        *_our_conquests(turn),
        *_together(list(_preparations(turn, view)), "We prepare {}.", "attack"),
    ]
    frame = dict.fromkeys([*home, *(province for step in ours for province in step.frame)])
    homage = _together(
        list(turn.homage()),
        "New masters, or none, for {}.",
        turn.scenario.words.say("kingdom,kingdoms"),
    )
    steps = (*ours, *homage, *_dragon(turn), *_abroad(turn))
    return TurnOnMap(number, _summary(turn, len(raids), quiet=not ours), tuple(frame), steps)


def _step(caption: str, marks: Sequence[Mark]) -> MapStep:
    ends = (province for mark in marks for province in (mark.origin, mark.province) if province)
    taken = tuple(mark.province for mark in marks if mark.kind is MarkKind.CONQUEST)
    return MapStep(caption, tuple(marks), tuple(dict.fromkeys(ends)), taken)


def _together(marks: Sequence[Mark], summed_up: str, noun: str) -> Iterator[MapStep]:
    """One step for marks of a kind, if there are any."""
    if len(marks) > TOLD_SINGLY:
        yield _step(summed_up.format(counted(len(marks), noun)), marks)
    elif marks:
        yield _step(" ".join(mark.label for mark in marks), marks)


def _our_conquests(turn: KnownTurn) -> Iterator[MapStep]:
    for verb, provinces in (("take", turn.won), ("lose", turn.lost)):
        marks = [turn.conquest(province) for province in provinces]
        if len(marks) > TOLD_SINGLY:
            yield _step(f"We {verb} {joined([turn.place(each) for each in provinces])}.", marks)
        elif marks:
            yield _step(" ".join(mark.label for mark in marks), marks)


def _preparations(turn: KnownTurn, view: View) -> Iterator[Mark]:
    raids = dict.fromkeys(view.wars.raids.values())
    for verb, provinces in (("invade", view.wars.invasions), ("raid", raids)):
        for province in provinces:
            label = f"We prepare to {verb} {turn.place(province)}."
            yield Mark(kind=MarkKind.INTENT, province=province, label=label)


def _dragon(turn: KnownTurn) -> Iterator[MapStep]:
    dragon = turn.report.view.dragon
    if province := dragon.seen_in:
        fate = "is slain in" if dragon.slain_on == turn.report.turn else "comes down on"
        label = f"The dragon {fate} {turn.place(province)}."
        tone: MarkTone = "error" if turn.after[province] == turn.us else "foreign"
        yield _step(label, [Mark(kind=MarkKind.DRAGON, province=province, label=label, tone=tone)])


def _abroad(turn: KnownTurn) -> Iterator[MapStep]:
    """What the chronicle tells of others' wars: first on our borders, then further off."""
    battles = [
        Mark(
            kind=MarkKind.BATTLE,
            province=battle.province,
            tone="foreign",
            kingdom=battle.winner,
            label=capital(
                f"{turn.power(battle.winner)} defeats {turn.power(battle.loser)}"
                f" in {turn.place(battle.province)}."
            ),
        )
        for battle in turn.context.abroad
        if isinstance(battle, GreatBattleProclaimed)
        and turn.us not in (battle.winner, battle.loser)
    ]
    marks = [*battles, *map(turn.conquest, turn.taken_abroad)]
    near = [mark for mark in marks if turn.borders_us(mark.province)]
    far = [mark for mark in marks if mark not in near]
    for where, these in (("On our borders", near), ("Further off", far)):
        if len(these) > TOLD_SINGLY:
            yield _step(f"{where}: {_tally(these)}.", these)
        elif these:
            yield _step(f"{where}: {' '.join(mark.label for mark in these)}", these)


def _tally(marks: Sequence[Mark]) -> str:
    battles = sum(mark.kind is MarkKind.BATTLE for mark in marks)
    taken = len(marks) - battles
    return _listed((battles, "great battle", ""), (taken, "province", " taken"))


def _listed(*counts: tuple[int, str, str]) -> str:
    return joined([counted(count, noun) + end for count, noun, end in counts if count])


def _summary(turn: KnownTurn, raids: int, *, quiet: bool) -> str:
    battles = [each for each in turn.report.events_of(BattleFought) if not each.raid]
    victories = sum(battle.won for battle in battles)
    ours = _listed(
        (len(turn.moves), "march,marches", ""),
        (raids, "raid", ""),
        (len(turn.report.events_of(InvasionLaunched)), "invasion", ""),
        (victories, "victory,victories", ""),
        (len(battles) - victories, "defeat", ""),
        (len(turn.report.view.wars.battles), "battle", " to come"),
        (turn.dry(turn.won), "province", " won"),
        (turn.dry(turn.lost), "province", " lost"),
        (len(turn.won) - turn.dry(turn.won), "seazone", " won"),
        (len(turn.lost) - turn.dry(turn.lost), "seazone", " lost"),
        (len(turn.report.view.wars.preparations), "attack", " prepared"),
    )
    abroad = _listed(
        (len(turn.taken_abroad), "province", " changed hands"),
        (
            len(turn.bonds.keys() - {turn.us}),
            turn.scenario.words.say("kingdom,kingdoms"),
            " changed allegiance",
        ),
    )
    if turn.us in turn.bonds:
        ours = ", ".join(
            filter(
                None, (ours, "a new overlord" if turn.report.view.overlord else "our freedom won")
            )
        )
    elif quiet and not abroad:
        return QUIET
    opening = capital(ours) if ours else "A quiet turn for us" if quiet else "No land won or lost"
    return f"{opening}. Abroad, {abroad}." if abroad else f"{opening}."
