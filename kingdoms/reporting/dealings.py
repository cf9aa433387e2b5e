"""Bargains, promises and a court's record, in plain words. The reader's kingdom is "we"."""

from collections.abc import Iterable
from typing import assert_never

from battles.narration.wording import capital, counted
from engine.view import View
from engine.world.bargains import (
    AlliancePledge,
    Bargain,
    CourtRecord,
    GiftPledge,
    KeepOutPledge,
    Pledge,
    Promise,
    PromiseState,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.speech import Regard
from engine.world.terms import KingdomCode
from kingdoms.reporting.blocks import Block, Cell, Facts, Prose, ReportTable, Value
from kingdoms.reporting.prose_writer import ProseWriter

STATES = {
    PromiseState.OPEN: Cell("In force", 0, "badge info"),
    PromiseState.KEPT: Cell("Kept", 1, "badge success"),
    PromiseState.BROKEN: Cell("Broken", 2, "badge error"),
    PromiseState.UNSEEN: Cell("Out of our sight", 3, "badge"),
    PromiseState.MOOT: Cell("Overtaken", 4, "badge"),
    PromiseState.RELEASED: Cell("Void by a breach", 5, "badge"),
}


def deed(writer: ProseWriter, pledge: Pledge) -> str:
    """What is pledged, with no date, to follow "to": "attack Koth"."""
    match pledge:
        case AlliancePledge():
            return "keep an alliance"
        case TrucePledge():
            return "keep a truce"
        case WarPledge():
            return writer.format("attack {}", writer.kingdom(pledge.kingdom))
        case KeepOutPledge():
            return writer.format("keep out of {}", writer.province(pledge.province))
        case GiftPledge():
            level = pledge.level.name
            return f"send {'an' if level[0] in 'AEIOU' else 'a'} {level} gift"
        case ReleasePledge():
            return writer.format("release {}", writer.character(pledge.captive))
        case _:
            assert_never(pledge)


def _pledged(writer: ProseWriter, pledge: Pledge) -> str:
    match pledge:
        case AlliancePledge():
            return "an alliance"
        case TrucePledge():
            return f"a truce for {counted(pledge.turns, 'turn')}"
        case WarPledge():
            return writer.format("{} by turn {}", deed(writer, pledge), pledge.by)
        case KeepOutPledge():
            return writer.format("{} for {}", deed(writer, pledge), counted(pledge.turns, "turn"))
    return deed(writer, pledge)


def terms_of(writer: ProseWriter, bargain: Bargain) -> str:
    """ "a truce for four turns; we send a GOOD gift; they attack Koth by turn 9"."""
    we = bargain.court if bargain.court == writer.reader else bargain.proposer

    owed, due = bargain.owed_by(we), bargain.owed_by(bargain.other(we))

    def listed(words: str, pledges: Iterable[Pledge]) -> str:
        joined = writer.join(_pledged(writer, each) for each in pledges)
        return joined and writer.format(words, joined)

    mutual = listed("{}", (each for each in owed if each.mutual))
    alike = listed("we both {}", (each for each in owed if each in due and not each.mutual))
    ours = listed("we {}", (each for each in owed if not (each in due or each.mutual)))
    theirs = listed("they {}", (each for each in due if not (each in owed or each.mutual)))
    parts = mutual, alike, ours, theirs
    terms = writer.join(parts, "; ") or "nothing on either side"
    if mutual or alike or bool(ours) == bool(theirs):
        return terms
    return writer.format("{}, for nothing in return", terms)


def promised(writer: ProseWriter, promise: Promise) -> str:
    """ "to attack Koth by turn 9"."""
    lasting = isinstance(promise.pledge, AlliancePledge | TrucePledge | KeepOutPledge)
    when = "to the end of" if lasting else "by"
    return writer.format("to {} {} turn {}", deed(writer, promise.pledge), when, promise.due)


def by_whom(promises: Iterable[Promise], reader: KingdomCode) -> list[tuple[str, Promise]]:
    """Each with "We", "They" or, for two that mirror each other, "Both"; open ones first."""
    merged: dict[object, tuple[str, Promise]] = {}
    for each in sorted(promises, key=lambda each: (not each.open, -each.settled, each.due)):
        makers = frozenset((each.by, each.to)) if each.pledge.mutual else (each.by, each.to)
        key = makers, each.pledge, each.proposer, each.offered, each.state
        merged[key] = ("Both" if key in merged else "We" if each.by == reader else "They", each)
    return list(merged.values())


def promises_table(
    writer: ProseWriter, view: View, court: KingdomCode | None = None
) -> ReportTable:
    """Those in force with every court or, with one court, those lately settled as well."""
    promises = (
        each
        for each in view.dealings.promises
        if (court in (each.by, each.to) if court else each.open)
    )
    rows: list[dict[str, Value]] = [
        {
            "Court": "" if court else writer.power(each.to if each.by == view.kingdom else each.by),
            "Promise": writer.format("{} promised {}", who, promised(writer, each)),
            "Agreed": Cell(f"Turn {each.struck}", each.struck),
            "State": _state(each) if court else "",
        }
        for who, each in by_whom(promises, view.kingdom)
    ]
    return ReportTable("Promises between us" if court else "Promises in force", rows, stack=True)


def offers_sent(writer: ProseWriter, view: View) -> list[Block]:
    """Those that a person has yet to answer."""
    words = "Our offer has reached {} ({}). The answer will be in the next report."
    bargains = (offer.bargain for offer in view.dealings.made)
    return [
        Prose(writer.format(words, writer.kingdom(each.court), terms_of(writer, each)))
        for each in bargains
    ]


def _state(promise: Promise) -> Cell:
    state = STATES[promise.state]
    when = "" if promise.open else f"turn {promise.settled}"
    return Cell(state.text, state.sort, state.look, when)


def regard_of(record: CourtRecord) -> Value:
    if record.regard is None:
        return ""
    rank = list(Regard).index(record.regard)
    return Cell(
        capital(record.regard.label), rank, aside=f"as it said on turn {record.regard_turn}"
    )


def _record_facts(view: View, court: KingdomCode) -> dict[str, Value]:
    dealings, record = view.dealings, view.dealings.record(court)
    unsaid = Cell("It has not said", look="muted", aside="a computer ruler says when it answers us")
    untried = Cell("Untried", look="muted", aside="we have seen no promise of theirs fall due")
    theirs = _tally(kept=record.kept, broken=record.broken, unseen=record.unseen)
    breach = f"last broken on turn {record.last_breach}" if record.broken else ""
    sharing = (
        "they tell us what they see" * (court in dealings.shared_by),
        "we tell them what we see" * (court in dealings.shares_with),
    )
    return {
        "Its regard for us": regard_of(record) or unsaid,
        "Its word to us": Cell(theirs, aside=breach) if theirs else untried,
        "Our word to it": _tally(kept=record.we_kept, broken=record.we_broke),
        "Intelligence": capital("; ".join(filter(None, sharing))),
    }


def _tally(*, kept: int, broken: int, unseen: int = 0) -> str:
    if not (kept or broken or unseen):
        return ""
    return f"{kept} kept, {broken} broken" + (f", {unseen} out of our sight" if unseen else "")


def dealings_with(writer: ProseWriter, view: View, court: KingdomCode) -> list[Block]:
    """For a court's dossier."""
    dealings = view.dealings
    waiting = (
        *(("Their offer waits for our answer: {}.", each) for each in dealings.waiting),
        *(("Our offer waits for their answer: {}.", each) for each in dealings.made),
    )
    blocks: list[Block] = [
        Prose(writer.format(words, terms_of(writer, offer.bargain)))
        for words, offer in waiting
        if offer.bargain.other(view.kingdom) == court
    ]
    table = promises_table(writer, view, court)
    promises = table if table.rows else Prose("No promises stand between us.")
    return [Facts(_record_facts(view, court)), *blocks, promises]
